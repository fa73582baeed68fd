import type { Card } from '../../../src/core/records/schema.ts'
import { t } from '../../data/index.ts'
import { controlsFor } from '../../records/fields.tsx'
import { Button, IconButton, Toolbar, toast } from '../../ui/index.ts'
import styles from './card.module.css'

export function Greetings({ card }: { card: Card }): JSX.Element {
  const { save, text } = controlsFor(card)
  const { greeting, greetings } = card
  const use = (index: number): Promise<void> =>
    save({ greeting: greetings[index], greetings: greetings.with(index, greeting).filter(Boolean) })
  async function remove(index: number): Promise<void> {
    await save({ greetings: greetings.toSpliced(index, 1) })
    toast(t('已删除这句开场白', 'Greeting deleted'), () => save({ greetings }))
  }
  return (
    <>
      {text('greeting', t('开场白', 'Greeting'), {
        rows: 2,
        tip: t(
          '在空白对话里开启这张卡时，角色先说的那句话。不花 token。',
          'What the character says first in a blank conversation. It costs no model call.',
        ),
      })}
      {greetings.map((other, index) => (
        <div key={index} class={styles.spare}>
          <p>{other}</p>
          <Button look="quiet" onClick={() => use(index)}>
            {t('改用这句', 'Use this one')}
          </Button>
          <IconButton icon="trash" label={t('删除', 'Delete')} onClick={() => remove(index)} />
        </div>
      ))}
      {greeting && (
        <Toolbar>
          <Button look="quiet" icon="plus" onClick={() => save({ greeting: '', greetings: [greeting, ...greetings] })}>
            {t('留作备选，再写一句', 'Keep this and write another')}
          </Button>
        </Toolbar>
      )}
    </>
  )
}
