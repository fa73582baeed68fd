import { t } from '../../data/index.ts'
import { controlsFor } from '../../records/fields.tsx'
import { TextField } from '../../ui/index.ts'
import { Parts } from './parts.tsx'

export function Entries({ card }: { card: string }): JSX.Element {
  return (
    <Parts
      card={card}
      kind="entry"
      title={t('设定', 'Entries')}
      tip={t(
        '性格、来历、说话方式，想写什么都行。会按这里的顺序告诉模型。',
        'Personality, background, way of speaking: anything you like. The model gets them in this order.',
      )}
      add={t('添加条目', 'Add an entry')}
    >
      {(entry, isNew) => (
        <>
          <TextField
            label={t('条目标题', 'Entry title')}
            placeholder={t('标题', 'Title')}
            look="title"
            autofocus={isNew}
            {...controlsFor(entry).tie('title')}
          />
          <TextField
            label={t('条目内容', 'Entry text')}
            placeholder={t('写点什么…', 'Write something…')}
            look="bare"
            rows={1}
            {...controlsFor(entry).tie('text')}
          />
        </>
      )}
    </Parts>
  )
}
