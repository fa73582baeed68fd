import { t } from '../../data/index.ts'
import { showDraft } from '../../records/record-dialog.tsx'
import { RecordList } from '../../records/record-list.tsx'
import type { ViewProps } from '../../shell/navigation.ts'
import { Button, Empty } from '../../ui/index.ts'

export default function Library({ card }: ViewProps): JSX.Element {
  return (
    <RecordList
      kind="library"
      card={card}
      tools={
        <Button look="primary" icon="plus" onClick={() => showDraft({ kind: 'library', card: card.id })}>
          {t('添加', 'Add')}
        </Button>
      }
      empty={
        <Empty
          icon="library"
          title={t('资料库还是空的', 'The library is empty')}
          hint={t(
            '你们的梗、学到的知识、参考资料和世界设定都放在这里，不会淡忘。',
            'In-jokes, knowledge, references and lore are kept here, and never fade.',
          )}
        />
      }
    />
  )
}
