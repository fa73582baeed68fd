import { useSignal } from '@preact/signals'
import type { Memory } from '../../../src/core/records/schema.ts'
import { api, formatDate, t } from '../../data/index.ts'
import { trashAction } from '../../records/actions.ts'
import { DateFields, today, type When } from '../../records/date-fields.tsx'
import { Button, Dialog, Field, Spacer, showLayer, TextField, toast } from '../../ui/index.ts'

/** Like what the character is asked to remember, so that it is still clear when its day comes. */
const IMPORTANCE = 4

type Entry = When & Pick<Memory, 'text'>

function DateDialog({ card, memory, close }: { card: string; memory?: Memory; close: () => void }): JSX.Element {
  // Only what was changed here, so that saving undoes no edit from elsewhere.
  const changes = useSignal<Partial<Entry>>({})
  const entry = (): Entry => ({ text: '', due: today(), ...memory, ...changes.value })
  function change(patch: Partial<Entry>): void {
    changes.value = { ...changes.value, ...patch }
  }
  async function save(): Promise<void> {
    const { text, due, repeats, time } = entry()
    if (!text.trim()) throw new Error(t('请写下这是什么日子', 'Say what the date is for'))
    if (!due) throw new Error(t('请选一个日期', 'Pick a date'))
    const type = repeats ? 'fact' : 'promise'
    if (memory) await api.write.update(memory.id, changes.value)
    else await api.write.add([{ kind: 'memory', card, text, due, repeats, time, type, importance: IMPORTANCE }])
    close()
    if (!repeats && due < today())
      toast(
        t(
          `记下了。${formatDate(due)}已经过去，可以在“记忆”里找到它。`,
          `Saved. ${formatDate(due)} has passed, so look for it in Memories.`,
        ),
      )
  }
  const forget = memory && trashAction(memory)
  const footer = (
    <>
      {forget && (
        <Button look="quiet" icon={forget.icon} onClick={() => Promise.resolve(forget.run()).then(close)}>
          {forget.label}
        </Button>
      )}
      <Spacer />
      <Button onClick={close}>{t('取消', 'Cancel')}</Button>
      <Button look="primary" busy={t('保存', 'Save')} onClick={save}>
        {t('保存', 'Save')}
      </Button>
    </>
  )
  return (
    <Dialog title={memory ? t('修改日子', 'Edit date') : t('添加日子', 'Add a date')} onClose={close} footer={footer}>
      <Field label={t('什么事', 'What for')}>
        <TextField
          value={entry().text}
          onSave={(text) => change({ text })}
          placeholder={t('比如：妈妈的生日', "Such as: Mum's birthday")}
          rows={1}
          autofocus
        />
      </Field>
      <DateFields when={entry()} onChange={change} />
    </Dialog>
  )
}

/** Without a memory, it adds one. */
export function showDateDialog(card: string, memory?: Memory): void {
  showLayer((close) => <DateDialog card={card} memory={memory} close={close} />)
}
