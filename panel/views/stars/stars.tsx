import { computed } from '@preact/signals'
import { useMemo } from 'preact/hooks'
import { host, read } from '../../../src/client/host.ts'
import { DIARY } from '../../../src/core/graph/groups.ts'
import type { Sky } from '../../../src/core/graph/sky.ts'
import type { Card } from '../../../src/core/records/schema.ts'
import { Refusal } from '../../../src/core/refusal.ts'
import { api, language, nameOf, notice, t, useLoad } from '../../data/index.ts'
import { excerptOf } from '../../records/kinds.tsx'
import { navigate, openRecord, type ViewProps } from '../../shell/navigation.ts'
import { Await, attempt, Button, CardAvatar, Empty, Toolbar } from '../../ui/index.ts'
import { showDay } from '../calendar/day.tsx'
import { dayOf, Tool } from './controls.tsx'
import { Stage, type StarTexts } from './stage.tsx'

/** Unlike `useData`, this doesn't tick with the clock, which would wake an idle sky. */
const changes = computed(() => notice.value.revision)

/** With DSH stopped nothing pulses, and nothing more is wrong. */
async function lastRecalled(card: string): Promise<string[]> {
  const { ids } = await read(host['last-recalled'].$get({ query: { card } }))
  return api.insights.starIds(card, ids)
}

async function saveGraph(card: Card): Promise<void> {
  const script = await fetch('/keepsake/graph.js').catch(() => undefined)
  if (!script?.headers.get('content-type')?.includes('javascript')) {
    throw new Refusal('offline', '连不上 DSH，星图暂时存不了', "The star map can't be saved while DSH is out of reach")
  }
  const file = await api.insights.graphFile({ ...card, name: nameOf(card) }, language.peek(), await script.text())
  const href = URL.createObjectURL(file)
  Object.assign(document.createElement('a'), { href, download: 'graph.html' }).click()
  URL.revokeObjectURL(href)
}

const textsOf = (card: string): StarTexts => ({
  async excerptOf(id) {
    const [row] = (await attempt(() => api.read.get([id]))) ?? []
    return row ? excerptOf(row.record) : ''
  },
  search: async (text) => (await attempt(() => api.insights.findStars(card, text))) ?? [],
})

const WithoutWebGl = (): JSX.Element => (
  <Empty
    icon="stars"
    title={t('这个浏览器画不了星图', "This browser can't draw the star map")}
    hint={t('星图需要 WebGL。同样的记忆，在这几页里都看得到：', 'It needs WebGL. These views hold the same memories:')}
  >
    <Toolbar>
      <Button onClick={() => navigate('book')}>{t('记忆之书', 'Book')}</Button>
      <Button onClick={() => navigate('calendar')}>{t('日历', 'Calendar')}</Button>
      <Button onClick={() => navigate('entities')}>{t('人和事', 'People & things')}</Button>
    </Toolbar>
  </Empty>
)

export default function Stars({ card }: ViewProps): JSX.Element {
  const loaded = useLoad(() => api.insights.sky(card.id), [], changes)
  const recalled = useLoad(() => lastRecalled(card.id), [], changes).data
  const texts = useMemo(() => textsOf(card.id), [card.id])

  function open(sky: Sky, star: number): void {
    if (sky.groups[star] === DIARY) showDay(card, dayOf(sky, star))
    else openRecord(sky.ids[star] as string)
  }
  const save = (): unknown => attempt(() => saveGraph(card))

  return (
    <Await loaded={loaded}>
      {(sky) => (
        <Stage
          sky={sky}
          texts={texts}
          name={nameOf(card)}
          t={t}
          avatar={card.picture && <CardAvatar card={card} size={36} />}
          recalled={recalled}
          onOpen={(star) => open(sky, star)}
          tools={<Tool icon="download" label={t('另存为 graph.html', 'Save as graph.html')} onClick={save} />}
          fallback={<WithoutWebGl />}
        />
      )}
    </Await>
  )
}
