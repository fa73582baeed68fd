import type { JSX } from 'preact'
import { cards, nameOf, t } from '../../data/index.ts'
import { Field, Hint, Segments, Select } from '../../ui/index.ts'
import type { ImportReply } from './actions.ts'

export interface Choice {
  /** Empty leaves it to the source. */
  card: string
  mode: 'merge' | 'update' | 'replace'
  settings: boolean
  weaken: boolean
}

interface ChoicesProps {
  /** The preview with nothing chosen. */
  asItIs: ImportReply
  choice: Choice
  onChange: (choice: Choice) => void
}

/** A backup of SillyTavern can hold hundreds of cards. */
const NAMED = 12

const modeHints = (): Record<Choice['mode'], string> => ({
  merge: t('只添加没有的，你改过的内容不动。', 'Adds what is missing, and leaves your own edits alone.'),
  update: t('人设换成新的，记忆和日记都留着。', 'The character becomes the new one; memories and diary stay.'),
  replace: t(
    '以导入的为准，它里面没有的移到回收站。会先自动备份一次。',
    'What you import wins, and what it lacks goes to the trash. A backup is made first.',
  ),
})

/** All of a backup, or one of its cards. */
export function RestoreChoices({ asItIs, choice, onChange }: ChoicesProps): JSX.Element {
  const only = asItIs.targets.map((card) => [card.id, t(`只恢复「${nameOf(card)}」`, `Only ${nameOf(card)}`)])
  return (
    <Field label={t('恢复什么', 'What to restore')}>
      <Select<string>
        value={choice.card}
        options={{ '': t('全部', 'Everything'), ...Object.fromEntries(only) }}
        onChange={(card) => onChange({ ...choice, card })}
      />
      <Hint>
        {choice.card && t('其他人物卡和参数都不动。', 'Other cards and the settings stay as they are. ')}
        {t(
          '所选的内容回到备份时的样子，之后新增的移到回收站；抹除过的不会回来。恢复前会先备份现在的内容。',
          'What you choose returns to how it was then, and what came later goes to the trash. What you erased stays erased. The present state is backed up first.',
        )}
      </Hint>
    </Field>
  )
}

/** Where a source goes, and how. */
export function Choices({ asItIs, choice, onChange }: ChoicesProps): JSX.Element {
  const { holds, format, targets, namesakes } = asItIs
  const [own] = targets
  const [namesake] = namesakes
  const names =
    targets.slice(0, NAMED).map(nameOf).join(t('、', ', ')) +
    (targets.length > NAMED ? t(` 等 ${targets.length} 张`, ` and ${targets.length - NAMED} more`) : '')
  const isCharacter = format === 'character-card'
  const canUpdate = holds === 'one-card' && choice.card !== ''
  const goInto = (card: string): void => {
    const isUpdate = card !== '' && holds === 'one-card' && (isCharacter || namesakes.includes(card))
    onChange({ ...choice, card, settings: card === '', mode: isUpdate ? 'update' : 'merge' })
  }
  const destinations = {
    '': own?.isNew ? t(`新的人物卡：${names}`, `A new card: ${names}`) : names || '–',
    ...Object.fromEntries(
      cards.value
        .filter(({ id }) => isCharacter || id !== own?.id || id === choice.card)
        .map((card) => [card.id, isCharacter ? t(`更新：${nameOf(card)}`, `Update ${nameOf(card)}`) : nameOf(card)]),
    ),
  }
  const modes = {
    merge: t('合并', 'Merge'),
    ...(canUpdate && { update: t('更新人设', 'Update') }),
    replace: t('替换', 'Replace'),
  }
  const question = t(`已经有一张叫「${names}」的卡了`, `There is already a card called ${names}`)
  return (
    <>
      {namesake && holds === 'one-card' && !asItIs.chats && (
        <Field label={question}>
          <Segments
            value={choice.card === '' ? 'add' : 'update'}
            options={{ add: t('另外添加一张', 'Add another'), update: t('更新原来那张', 'Update that one') }}
            onChange={(answer) => goInto(answer === 'add' ? '' : namesake)}
          />
        </Field>
      )}
      {holds === 'many-cards' && <Field label={t('人物卡', 'Cards')}>{names}</Field>}
      {(holds === 'no-card' || (holds === 'one-card' && (namesakes.length !== 1 || asItIs.chats))) && (
        <Field label={t('导入到', 'Import into')}>
          <Select value={choice.card} options={destinations} onChange={goInto} />
        </Field>
      )}
      {asItIs.chats ? null : isCharacter ? (
        canUpdate && <Hint>{modeHints().update}</Hint>
      ) : (
        <Field label={t('方式', 'How')}>
          <Segments value={choice.mode} options={modes} onChange={(mode) => onChange({ ...choice, mode })} />
          <Hint>{modeHints()[choice.mode]}</Hint>
        </Field>
      )}
    </>
  )
}
