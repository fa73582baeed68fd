import { useState } from 'preact/hooks'
import { kindLabels } from '../../../src/core/records/labels.ts'
import type { Kind } from '../../../src/core/records/schema.ts'
import { t } from '../../data/index.ts'
import { SEARCHED } from '../../records/kinds.tsx'
import { RecordList } from '../../records/record-list.tsx'
import type { ViewProps } from '../../shell/navigation.ts'
import { Empty, Select } from '../../ui/index.ts'

export default function Search({ card }: ViewProps): JSX.Element {
  const [only, setOnly] = useState<Kind | ''>('')
  const options = {
    '': t('所有内容', 'Everything'),
    ...Object.fromEntries(SEARCHED.map((kind) => [kind, kindLabels(t)[kind]])),
  }
  return (
    <RecordList
      card={card}
      query={{ kinds: only ? [only] : SEARCHED }}
      tools={<Select<typeof only> label={t('范围', 'Search in')} value={only} options={options} onChange={setOnly} />}
      empty={
        <Empty
          icon="search"
          title={t('还没有可搜的内容', 'Nothing to search yet')}
          hint={t(
            '记忆、日记、资料，还有你们说过的原话，都能在这里搜到。',
            'Memories, diary, library and what you really said can all be found here.',
          )}
        />
      }
    />
  )
}
