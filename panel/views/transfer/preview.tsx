import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { kindLabels, settingLabels } from '../../../src/core/records/labels.ts'
import { KINDS } from '../../../src/core/records/schema.ts'
import { allCards, language, nameOf, plural, t } from '../../data/index.ts'
import { Banner, Button, Checkbox, Hint } from '../../ui/index.ts'
import type { ImportReply } from './actions.ts'
import type { Choice } from './choices.tsx'
import styles from './transfer.module.css'

const SKIPPED_AT_FIRST = 50

export const changesNothing = ({ added, changed, trashed, files, conversations }: ImportReply): boolean =>
  Object.keys({ ...added, ...changed, ...trashed }).length + files + conversations === 0

function Counts({ reply }: { reply: ImportReply }): JSX.Element | null {
  const columns = Object.entries({
    added: t('新增', 'New'),
    changed: t('更新', 'Changed'),
    duplicate: t('已有', 'Already here'),
    ...(Object.keys(reply.trashed).length > 0 && { trashed: t('移到回收站', 'To the trash') }),
  }) as ['added' | 'changed' | 'duplicate' | 'trashed', string][]
  const kinds = KINDS.filter((kind) => columns.some(([outcome]) => reply[outcome][kind]))
  if (kinds.length === 0) return null
  return (
    <table class={styles.counts}>
      <thead>
        <tr>
          <td />
          {columns.map(([outcome, words]) => (
            <th key={outcome} scope="col">
              {words}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {kinds.map((kind) => (
          <tr key={kind}>
            <th scope="row">{kindLabels(t)[kind]}</th>
            {columns.map(([outcome]) => (
              <td key={outcome} data-outcome={reply[outcome][kind] && outcome}>
                {reply[outcome][kind]?.toLocaleString(language.value) ?? '–'}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

type Change = ImportReply['settings'][number]

/** A setting's value as a person would say it. `arriving` are the cards that may not be here yet. */
function inWords(key: Change['key'], value: Change['to'], arriving: ImportReply['targets']): string {
  const cardName = (id: unknown): string => {
    const card = [...arriving, ...allCards.value].find((one) => one.id === id)
    return card ? nameOf(card) : t('不开启', 'off')
  }
  if (key === 'defaultCard') return cardName(value)
  if (typeof value === 'boolean') return value ? t('开', 'on') : t('关', 'off')
  if (typeof value !== 'object') return String(key === 'fadeThreshold' ? Math.round(Number(value) * 100) : value)
  const items = Object.entries(value ?? {}).map(([path, item]) =>
    key === 'workspaceCards' ? `${cardName(item)} (${path})` : item,
  )
  return items.join(t('、', ', ')) || t('无', 'none')
}

function weakening({ key, to }: Change): string | undefined {
  const model = to ? Object.values(to).join(' / ') : t('对话用的模型', "the conversation's model")
  const words: Partial<Record<Change['key'], string>> = {
    maskPersonal: t('不再遮盖电话、证件号等个人信息', 'stop masking phone numbers and other personal details'),
    maskNames: t('不再遮盖别人的名字', "stop masking other people's names"),
    maskPatterns: t('去掉你自己添加的遮盖规则', 'drop masking rules that you added'),
    reflect: t('打开自动整理，把对话发给模型', 'turn on learning, which sends conversations to the model'),
    nightlyDiary: t(
      '打开夜间日记，把对话发给模型',
      'turn on the nightly diary, which sends conversations to the model',
    ),
    reflectModel: t(`改由 ${model} 整理对话`, `have ${model} read conversations`),
  }
  return words[key]
}

function Skipped({ skipped }: Pick<ImportReply, 'skipped'>): JSX.Element {
  const [shown, setShown] = useState(SKIPPED_AT_FIRST)
  return (
    <details class={styles.details} open={skipped.length <= 5}>
      <summary>{t(`跳过的和需要留意的（${skipped.length}）`, `Skipped or worth knowing (${skipped.length})`)}</summary>
      <ul>
        {skipped.slice(0, shown).map((item) => (
          <li key={item}>
            {item.what}
            <Hint>{item.why}</Hint>
          </li>
        ))}
      </ul>
      {shown < skipped.length && (
        <Button look="quiet" onClick={() => setShown(skipped.length)}>
          {t('显示全部', 'Show all')}
        </Button>
      )}
    </details>
  )
}

interface PreviewProps {
  reply: ImportReply
  choice: Choice
  onChange: (choice: Choice) => void
}

/** What an import would do. */
export function Preview({ reply, choice, onChange }: PreviewProps): JSX.Element {
  const { files, conversations, settings, skipped, targets } = reply
  const trashedCards = reply.trashedCards.map(nameOf).join(t('、', ', '))
  const weaker = settings
    .filter(({ weakens }) => weakens)
    .map(weakening)
    .join(t('；', '; '))
  const others = settings.filter(({ weakens }) => !weakens)
  const extras = [
    files > 0 && t(`写入 ${files} 个人物卡自己的文件。`, `Writes ${plural(files, 'file')} to the cards' folders.`),
    conversations > 0 &&
      t(`${conversations} 个对话会继续开着人物卡。`, `Keeps ${plural(conversations, 'conversation')} switched on.`),
    changesNothing(reply) && t('没有新内容，什么都不用导入。', 'There is nothing new to bring in.'),
  ].filter(Boolean)
  return (
    <>
      <Counts reply={reply} />
      {reply.items.length > 0 && (
        <details class={styles.items} open>
          <summary>{t('读到的内容', 'What was read')}</summary>
          <ul>
            {reply.items.map((item, place) => (
              <li key={place}>{item}</li>
            ))}
          </ul>
        </details>
      )}
      {trashedCards && (
        <Banner problem>
          {t(`这些人物卡会移到回收站：${trashedCards}`, `These cards go to the trash: ${trashedCards}`)}
        </Banner>
      )}
      {extras.length > 0 && <Hint>{extras.join(t('', ' '))}</Hint>}
      {others.length > 0 && (
        <Checkbox value={choice.settings} onChange={(settings) => onChange({ ...choice, settings })}>
          {t('连这些参数也一起改，对所有人物卡生效：', 'Also change these settings, which hold for every card:')}
          {others.map(({ key, from, to }) => (
            <span key={key} class={styles.change}>
              {settingLabels(t)[key] + t('：', ': ')}
              {inWords(key, from, [])} → {inWords(key, to, targets)}
            </span>
          ))}
        </Checkbox>
      )}
      {weaker && (
        <Checkbox value={choice.weaken} onChange={(weaken) => onChange({ ...choice, weaken })}>
          {t(
            `连放宽隐私保护的参数也一起导入，对所有人物卡生效：${weaker}`,
            `Also take its weaker privacy settings, for every card: ${weaker}`,
          )}
        </Checkbox>
      )}
      {skipped.length > 0 && <Skipped skipped={skipped} />}
    </>
  )
}
