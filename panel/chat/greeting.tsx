import { nameOf, t } from '../data/language.ts'
import { usePulse } from '../data/pulse.ts'
import { useLoad } from '../data/use-load.ts'
import type { Islands } from '../dsh/types.ts'
import { Avatar, pictureUrl } from '../ui/avatar.tsx'
import { Button } from '../ui/button.tsx'
import styles from './chat.module.css'
import { answerOffer, conversations } from './conversation.ts'
import { FirstWordOffer } from './first-word-offer.tsx'
import { GreetingText } from './greeting-text.tsx'
import { Learned, readLearned } from './learned.tsx'
import { NameQuestion } from './name-question.tsx'
import { Unkept } from './unkept.tsx'

/** Asked once, beside the composer rather than over it, so that the user can simply start talking. */
function Offer({ id, name }: { id: string; name: string }): JSX.Element {
  const answer = (scope: Parameters<typeof answerOffer>[1]) => (): unknown => answerOffer(id, scope)
  const question = t(`以后的新对话，也默认开启「${name}」吗？`, `Start new conversations with ${name} from now on?`)
  return (
    <section class={styles.offer} aria-label={question} data-keepsake="offer">
      <h3>{question}</h3>
      <p>
        {t(
          '开启时，你们说的话和从中记下的事会存在这台电脑上，随时可以查看和删除；想起来的事会随对话发给模型。',
          'While it is on, what you both say and what it learns are stored on this computer, for you to read or delete. What it recalls goes to the model with the chat.',
        )}
      </p>
      <p>
        {t(
          '整理记忆会在后台调用模型，默认每天最多 40 次简短的调用，可以调低或关掉。',
          'Learning calls the model in the background: by default up to 40 short calls a day, which you can lower or stop.',
        )}
      </p>
      <div>
        <Button onClick={answer('all')}>{t('所有新对话', 'All new conversations')}</Button>
        <Button onClick={answer('workspace')}>{t('只在这个工作区', 'Only in this workspace')}</Button>
        <Button onClick={answer('none')}>{t('不用了', 'No, thanks')}</Button>
      </div>
    </section>
  )
}

/** The row above the composer. The toggle keeps what it reads current. */
export function Greeting({ conversation: id, blank }: Islands['greeting']): JSX.Element | null {
  const { card, shown, greeting, introduced, asksName, offersFirstWord, unkept = [] } = conversations.value[id] ?? {}
  const { data: learned = [], reload } = useLoad(async () => (card ? readLearned(id) : []), [id, card], usePulse())
  const greets = blank && greeting
  const [left, before] = [unkept.find(({ isLatest }) => isLatest), unkept.at(-2)]
  const tookBack = before?.why === 'taken-back' && before.number + 1 === left?.number
  if (!card || !shown || (introduced && !greets && !left && !offersFirstWord && learned.length === 0)) return null
  return (
    <div class={styles.dock}>
      {!introduced && <Offer id={id} name={nameOf(shown)} />}
      {learned.length > 0 && <Learned memories={learned} onChange={reload} />}
      {introduced && offersFirstWord && <FirstWordOffer id={id} name={nameOf(shown)} />}
      {left && (
        <Unkept
          conversation={id}
          turn={left.id}
          text={
            tookBack
              ? t('这一轮和上一轮没有记下。', 'This turn and the one before were not kept.')
              : t('这一轮没有记下。', 'This turn was not kept.')
          }
        />
      )}
      {greets && (
        <div class={styles.greeting} data-keepsake="greeting">
          <Avatar name={shown.name} url={shown.picture && pictureUrl(shown.picture)} size={36} />
          <GreetingText text={greeting} />
        </div>
      )}
      {greets && asksName && <NameQuestion id={id} character={nameOf(shown)} />}
    </div>
  )
}
