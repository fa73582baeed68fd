import { useMemo, useState } from 'preact/hooks'
import type { GraphData } from '../../../src/core/graph/file.ts'
import type { Sky } from '../../../src/core/graph/sky.ts'
import { translator } from '../../../src/core/language.ts'
import { fold } from '../../../src/core/search/text.ts'
import { StarHeading, Tool } from './controls.tsx'
import styles from './stage.module.css'
import { Stage, type StarTexts } from './stage.tsx'

/** More characters than a caption shows before its ellipsis. */
const PAST_THE_CAPTION = 1000

const revive = (sky: GraphData['sky']): Sky => ({
  ids: sky.ids,
  places: Float32Array.from(sky.places),
  groups: Uint8Array.from(sky.groups),
  days: Int32Array.from(sky.days),
  light: Float32Array.from(sky.light),
  weight: Float32Array.from(sky.weight),
  room: Float32Array.from(sky.room),
  near: Uint32Array.from(sky.near),
  kin: Uint32Array.from(sky.kin),
  trails: Uint32Array.from(sky.trails),
})

/** The file has no index, so a star matches when it holds every word. The newest comes first. */
function starTexts(ids: string[], texts: string[]): StarTexts {
  let folded: string[] | undefined
  return {
    excerptOf: async (id) => texts[ids.indexOf(id)]?.slice(0, PAST_THE_CAPTION) ?? '',
    async search(text) {
      folded ??= texts.map(fold)
      const words = fold(text).split(/\s+/)
      return ids.filter((_, star) => words.every((word) => folded?.[star]?.includes(word))).reverse()
    },
  }
}

export function SavedSky(data: GraphData): JSX.Element {
  const t = translator(data.language)
  const sky = useMemo(() => revive(data.sky), [data.sky])
  const texts = useMemo(() => starTexts(sky.ids, data.texts), [sky, data.texts])
  const [opened, setOpened] = useState<number>()
  const close = (): void => setOpened(undefined)
  const fallback = (
    <div class={styles.stage}>
      <p class={styles.empty}>
        {t(
          '这个浏览器画不了星图（需要 WebGL），请换一个浏览器打开。',
          "This browser can't draw the star map, which needs WebGL. Please open the file in another.",
        )}
      </p>
    </div>
  )
  return (
    <>
      <Stage sky={sky} texts={texts} name={data.name} t={t} onOpen={setOpened} fallback={fallback} />
      {opened !== undefined && (
        <dialog class={styles.sheet} ref={(dialog) => dialog?.showModal()} closedby="any" onClose={close}>
          <Tool icon="close" label={t('关闭', 'Close')} onClick={close} />
          <StarHeading sky={sky} star={opened} t={t} />
          {data.texts[opened]}
        </dialog>
      )}
    </>
  )
}
