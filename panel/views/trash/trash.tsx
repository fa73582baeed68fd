import { isTrashed, stateOf } from '../../../src/core/memory/state.ts'
import { allCards, t } from '../../data/index.ts'
import { emptyTrash } from '../../records/erase.tsx'
import { RecordList } from '../../records/record-list.tsx'
import { RecordRow } from '../../records/record-row.tsx'
import { openRecord, type ViewProps } from '../../shell/navigation.ts'
import { Button, Empty, Section } from '../../ui/index.ts'

export default function Trash({ card }: Partial<ViewProps>): JSX.Element {
  const deleted = allCards.value.filter(isTrashed)
  const empty = (
    <Empty
      icon="trash"
      title={t('没有删掉的内容', 'Nothing deleted')}
      hint={t(
        '删除和忘掉的内容会一直留在这里，直到你恢复或彻底抹除。',
        'What is deleted or forgotten stays here until you restore or erase it.',
      )}
    />
  )
  return (
    <>
      {deleted.length > 0 && (
        <Section
          title={t('删掉的人物卡', 'Deleted cards')}
          tip={t(
            '恢复一张卡，它的记忆、日记和其他内容会一起回来。',
            'A restored card brings back its memories, diary and all the rest.',
          )}
        >
          <div>
            {deleted.map((record) => (
              <RecordRow key={record.id} row={{ record, state: stateOf(record) }} open={openRecord} />
            ))}
          </div>
        </Section>
      )}
      {card ? (
        <RecordList
          card={card}
          query={{ show: 'trash' }}
          empty={empty}
          tools={
            <Button icon="trash" onClick={() => emptyTrash(card, deleted)}>
              {t('清空回收站…', 'Empty the trash…')}
            </Button>
          }
        />
      ) : (
        deleted.length === 0 && empty
      )}
    </>
  )
}
