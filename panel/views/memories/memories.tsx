import { useState } from 'preact/hooks'
import { api, chosenLines, t } from '../../data/index.ts'
import { RecordList } from '../../records/record-list.tsx'
import type { ViewProps } from '../../shell/navigation.ts'
import { Composer, Empty, Hint, Segments, Tip, toast } from '../../ui/index.ts'
import { Unsure } from './unsure.tsx'

function AboutFading(): JSX.Element {
  return (
    <Hint>
      {t('这里是淡忘的、被取代的和忘掉的记忆。', 'Memories that faded, were superseded or were forgotten.')}
      <Tip
        text={t(
          '已淡忘：太久没提起，开场时不再想起，但聊到时还能记起来。\n已被取代：有了更新的说法，问起过去时仍会用到。\n已忘掉：你或角色要求忘掉的，恢复之前不会再想起。',
          'Faded: not mentioned for long, but a strong match still brings it back.\nSuperseded: something newer replaced it; it still answers questions about the past.\nForgotten: you or the character asked; it is never recalled unless restored.',
        )}
      />
    </Hint>
  )
}

export default function Memories({ card }: ViewProps): JSX.Element {
  const [show, setShow] = useState<'clear' | 'faded'>('clear')
  async function remember(text: string): Promise<void> {
    if (!(await api.write.remember(card.id, text, [], card.voice ? '' : chosenLines.value[card.id])))
      toast(t('已经记着这件事了，帮你复习了一遍', 'Already remembered, and now reviewed'))
  }
  const isClear = show === 'clear'
  return (
    <RecordList
      kind="memory"
      card={card}
      query={{ show }}
      tools={
        <Segments
          label={t('显示', 'Show')}
          value={show}
          options={{ clear: t('记得', 'Remembered'), faded: t('已遗忘', 'Faded') }}
          onChange={setShow}
        />
      }
      above={
        isClear ? (
          <>
            <Unsure card={card.id} />
            <Composer name={card.id} label={t('写下一件要记住的事', 'Write something to remember')} onAdd={remember} />
          </>
        ) : (
          <AboutFading />
        )
      }
      empty={
        isClear ? (
          <Empty
            icon="memory"
            title={t('还没有记忆', 'No memories yet')}
            hint={t(
              '在对话里开启这张卡，聊着聊着就有了；也可以直接写在上面。',
              'Turn this card on in a conversation and they will come, or write one above.',
            )}
          />
        ) : (
          <Empty icon="memory" title={t('什么都还记得', 'Nothing has faded')} />
        )
      }
    />
  )
}
