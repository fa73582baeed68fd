import { FIRST_STORY, lineField } from '../../src/core/memory/lines.ts'
import type { Memory } from '../../src/core/records/schema.ts'
import { allCards, lineName, t, useLineChoices, workspaceName } from '../data/index.ts'
import { Select, Setting, Switch } from '../ui/index.ts'
import type { Controls } from './fields.tsx'

type Props = { memory: Memory } & Pick<Controls<Memory>, 'save' | 'flag'>

/** Where a memory holds: in real life or one story, and for work notes in one project or all. */
export function LineFields({ memory, save, flag }: Props): JSX.Element | null {
  const card = allCards.value.find(({ id }) => id === memory.card)
  const choices = useLineChoices(card)
  if (card && !card.voice) {
    const project = workspaceName(memory.project)
    const tip = t(`关掉就只属于 ${project}。`, `When off, it holds only in ${project}.`)
    return memory.project ? flag('everywhere', t('所有项目通用', 'Holds in every project'), tip) : null
  }
  return (
    <>
      <Setting
        label={t('发生在剧情里', 'Happened in a story')}
        tip={t(
          '角色扮演里的事，不会被当成你的真实情况。',
          'Something from a role-play, never taken as a fact about you.',
        )}
      >
        <Switch
          value={memory.story}
          onChange={(story) =>
            save({ story, line: memory.thread ? undefined : lineField(memory.line ?? choices?.current) })
          }
        />
      </Setting>
      {card && memory.story && choices && choices.lines.length > 1 && (
        <Setting label={t('哪个故事', 'Which story')}>
          <Select<string>
            value={memory.line ?? FIRST_STORY}
            options={Object.fromEntries(choices.lines.map((line) => [line, lineName(card, line, choices)]))}
            onChange={(line) => save({ line })}
          />
        </Setting>
      )}
    </>
  )
}
