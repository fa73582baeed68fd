import { lineField, storyDraft, storyName } from '../../../src/core/memory/lines.ts'
import type { Card } from '../../../src/core/records/schema.ts'
import { iso } from '../../../src/core/time.ts'
import type { StorySummary } from '../../../worker/contract.ts'
import { api, chooseLine, plural, t, useData } from '../../data/index.ts'
import { showDraft } from '../../records/record-dialog.tsx'
import { RecordRow } from '../../records/record-row.tsx'
import { navigate, openRecord, type ViewProps } from '../../shell/navigation.ts'
import {
  Await,
  Badge,
  Button,
  Hint,
  type MenuItem,
  MoreMenu,
  Quote,
  TextField,
  Toolbar,
  toast,
} from '../../ui/index.ts'
import { download } from '../transfer/actions.ts'
import styles from './stories.module.css'

interface Props {
  card: Card
  summary: StorySummary
  /** The one that a new conversation continues. */
  latest: StorySummary
}

/** The first story gets its record when the user first does something to it. */
const idOf = async (card: Card, { line, story }: StorySummary): Promise<string> =>
  story?.id ?? (await api.write.add([storyDraft(card.id, line)])).join()

function actions({ card, summary, latest }: Props): MenuItem[] {
  const after = Date.parse(latest.story?.playedAt ?? iso(0)) + 1
  return [
    summary !== latest && {
      icon: 'play',
      label: t('新对话接着讲这个', 'Continue this in new conversations'),
      run: async () => api.write.update(await idOf(card, summary), { playedAt: iso(Math.max(Date.now(), after)) }),
    },
    {
      icon: 'memory',
      label: t('看它的记忆', 'See its memories'),
      run: () => chooseLine(card.id, summary.line).then(() => navigate('memories')),
    },
    { icon: 'download', label: t('导出', 'Export'), run: () => download({ card: card.id, story: summary.line }) },
    {
      icon: 'trash',
      label: t('删除', 'Delete'),
      hint: t('连同它的剧情、日记和原话，可以撤销', 'With its plot, diary and messages; can be undone'),
      async run() {
        const ids = await api.write.trash([await idOf(card, summary)])
        toast(t('已放进回收站', 'Moved to the trash'), () => api.write.untrash(ids))
      },
    },
  ]
}

function Recap({ card, summary: { line, recap, recaps } }: Props): JSX.Element {
  const earlier = recaps.filter(({ id }) => id !== recap?.id)
  const edit = (): void =>
    recap ? openRecord(recap.id) : showDraft({ kind: 'recap', card: card.id, line: lineField(line) })
  const none = recaps[0]?.text.trim()
    ? t(
        '上一份前情提要可能写着你让忘掉的事，已经不再用了。接着聊，角色会重写一份。',
        'The last recap may tell of something that you had forgotten, so it is not used. The character writes a new one as you go on.',
      )
    : t('还没有前情提要。演上一段，角色会自己写。', 'No recap yet. The character writes one as you play.')
  return (
    <>
      {recap ? (
        <Quote as="div">
          <p class={styles.recap}>{recap.text}</p>
        </Quote>
      ) : (
        <Hint>{none}</Hint>
      )}
      <Toolbar>
        <Button icon="edit" onClick={edit}>
          {recap ? t('修改前情提要', 'Edit the recap') : t('自己写一份', 'Write one')}
        </Button>
        {recap?.by === 'model' && earlier.some(({ by }) => by === 'user') && (
          <Hint>
            {t(
              '剧情往前走了，角色接着你改过的那份续写了。你的那份还在下面。',
              'The story has moved on, and the character built on your edit. Yours is kept below.',
            )}
          </Hint>
        )}
      </Toolbar>
      {earlier.length > 0 && (
        <details>
          <summary>{t('以前的前情提要', 'Earlier recaps')}</summary>
          {earlier.map((record) => (
            <RecordRow key={record.id} row={{ record, state: 'current' }} open={openRecord} />
          ))}
        </details>
      )}
    </>
  )
}

function Story(props: Props): JSX.Element {
  const { card, summary, latest } = props
  const { line, story, counts } = summary
  return (
    <article class={styles.story} data-story={line} aria-label={storyName(line, story, t)}>
      <div class={styles.head}>
        <TextField
          label={t('故事的名字', "The story's name")}
          look="title"
          value={story?.name ?? ''}
          placeholder={storyName(line, undefined, t)}
          onSave={async (name) => api.write.update(await idOf(card, summary), { name })}
          whenDone
        />
        {summary === latest && <Badge accent>{t('正在讲', 'Current')}</Badge>}
        <MoreMenu items={actions(props)} />
      </div>
      <Hint>
        {t(
          `${counts.memory} 条剧情记忆 · ${counts.diary} 篇日记 · ${counts.message} 句原话`,
          `${plural(counts.memory, 'story memory', 'story memories')} · ${plural(counts.diary, 'diary entry', 'diary entries')} · ${plural(counts.message, 'message')}`,
        )}
      </Hint>
      <Recap {...props} />
    </article>
  )
}

export default function Stories({ card }: ViewProps): JSX.Element {
  const loaded = useData(() => api.lines.stories(card.id), [card.id])
  return (
    <>
      <Hint>
        {t(
          '每个故事有自己的剧情、日记和原话；你的真实情况在哪个故事里都记得。要新开一个，右键或长按输入框里的人物卡开关。',
          "Each story has its own plot, diary and messages; what is real about you holds in all. To start one, right-click or hold the card's toggle in the composer.",
        )}
      </Hint>
      <Await loaded={loaded}>
        {(all) => all.map((summary) => <Story key={summary.line} {...{ card, summary }} latest={all[0] ?? summary} />)}
      </Await>
    </>
  )
}
