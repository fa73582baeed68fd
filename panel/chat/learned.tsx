import { useState } from 'preact/hooks'
import { host, type Reply, read } from '../../src/client/host.ts'
import { t } from '../data/language.ts'
import { Button } from '../ui/button.tsx'
import styles from './chat.module.css'

const route = host.conversations[':id'].learned

type Memory = Reply<typeof route.$get>[number]

export const readLearned = (id: string): Promise<Memory[]> => read(route.$get({ param: { id } }))

function wording({ text, replaced, isUndone }: Memory): string {
  if (isUndone) return t(`已撤销：${text}`, `Undone: ${text}`)
  const older = replaced.join(t('；', '; '))
  return t(`记住了：${text}${older && `（原来是：${older}）`}`, `Remembered: ${text}${older && ` (was: ${older})`}`)
}

function Line({ memory, onChange }: { memory: Memory; onChange: () => void }): JSX.Element {
  const { id, isUndone } = memory
  const flip = (): Promise<void> =>
    host.learned[':id'].$put({ param: { id }, json: { isUndone: !isUndone } }).then(onChange)
  return (
    <p>
      <span title={wording(memory)}>{wording(memory)}</span>
      <Button look="quiet" onClick={flip}>
        {isUndone ? t('还是记下', 'Keep it after all') : t('撤销', 'Undo')}
      </Button>
    </p>
  )
}

/** One quiet line about what was just remembered. Several share it until it is opened. */
export function Learned({ memories, onChange }: { memories: Memory[]; onChange: () => void }): JSX.Element {
  const [isOpen, setOpen] = useState(false)
  const kept = memories.filter(({ isUndone }) => !isUndone).map(({ text }) => text)
  const texts = kept.toReversed().join(t('；', '; '))
  const summary =
    t(`记住了 ${kept.length} 件事`, `Remembered ${kept.length}`) + (texts && !isOpen ? t('：', ': ') + texts : '')
  return (
    <div class={styles.learned} role="status" data-keepsake="learned" data-open={isOpen || undefined}>
      {memories.length > 1 && (
        <p>
          <span>{summary}</span>
          <Button look="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? t('收起', 'Close') : t('查看或撤销', 'See or undo')}
          </Button>
        </p>
      )}
      {(isOpen || memories.length === 1) &&
        memories.map((memory) => <Line key={memory.id} memory={memory} onChange={onChange} />)}
    </div>
  )
}
