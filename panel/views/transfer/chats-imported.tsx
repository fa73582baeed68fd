import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { host, read } from '../../../src/client/host.ts'
import { chooseCard } from '../../data/chosen-card.ts'
import { allCards, nameOf, plural, t, useLoad, usePulse } from '../../data/index.ts'
import { Banner, Button, Dialog, Field, Hint, Select, Spacer, showLayer, toast } from '../../ui/index.ts'
import { LearningOff } from '../learning/learning-off.tsx'
import { costInWords, Progress } from '../learning/old-conversations.tsx'
import { type ImportReply, undoImport } from './actions.ts'

/** Leads from saved chats to memories, which takes the user's word on the number of calls. */
function ChatsImported({ reply, onClose }: { reply: ImportReply; onClose: () => void }): JSX.Element {
  const chats = (reply.chats ?? []).filter(({ added }) => added > 0)
  const targets = reply.targets.filter(({ id }) => chats.some(({ card }) => card === id))
  const [id, setId] = useState(chats[0]?.card ?? '')
  const card = allCards.value.find((held) => held.id === id)
  const name = nameOf(targets.find((target) => target.id === id) ?? { name: '' })
  const reading = useLoad(() => read(host.old.$get()), [], usePulse())
  const isBusy = Boolean(reading.data && reading.data.stage !== 'done')
  const mayLearn = card?.learning !== false
  const planned = useLoad(
    async () =>
      isBusy || !mayLearn ? undefined : { id, ...(await read(host.old.plan.$post({ json: { card: id } }))) },
    [id, isBusy, mayLearn],
  )
  const plan = planned.data?.id === id && !isBusy ? planned.data : undefined
  const isOffered = !isBusy && mayLearn && plan?.calls !== 0

  async function start(): Promise<void> {
    await host.old.$post({ json: { card: id, calls: plan?.calls ?? 0 } })
    chooseCard(id)
    reading.reload()
    planned.reload()
  }
  async function undo(): Promise<void> {
    await undoImport(reply.undo ?? '')
    onClose()
    toast(t('已撤销', 'Undone'))
  }
  const footer = (
    <>
      <Button look="quiet" onClick={undo}>
        {t('撤销导入', 'Undo the import')}
      </Button>
      <Spacer />
      <Button look={isOffered ? undefined : 'primary'} onClick={onClose}>
        {isOffered ? t('以后再说', 'Later') : t('完成', 'Done')}
      </Button>
      {isOffered && (
        <Button look="primary" disabled={!plan} onClick={start}>
          {plan
            ? t(`开始（${plan.calls} 次调用）`, `Start (${plural(plan.calls, 'call')})`)
            : t('正在算…', 'Counting…')}
        </Button>
      )}
    </>
  )
  const messages = reply.added.message ?? 0
  return (
    <Dialog title={t('聊天记录搬好了', 'Your chats are in')} footer={footer} onClose={onClose}>
      <p>
        {t(
          `已导入 ${chats.length} 段聊天、${messages} 条消息，现在就搜得到，聊到时也想得起来。`,
          `${plural(chats.length, 'chat')} with ${plural(messages, 'message')} can now be searched, and recalled when they come up.`,
        )}
      </p>
      {reply.added.story && (
        <Hint>
          {t(
            `角色扮演的记录分成了 ${reply.added.story} 个故事，互不相串。想接着哪一个，在输入框开关的菜单里选。`,
            `The role-play became ${plural(reply.added.story, 'story', 'stories')}, each with its own past. Choose which to continue in the toggle's menu.`,
          )}
        </Hint>
      )}
      {targets.length > 1 && (
        <Field label={t('让谁来读', 'Who reads theirs')}>
          <Select<string>
            value={id}
            options={Object.fromEntries(targets.map((one) => [one.id, nameOf(one)]))}
            onChange={setId}
          />
        </Field>
      )}
      {card && !mayLearn && <LearningOff card={card} />}
      {planned.error && <Banner problem>{planned.error}</Banner>}
      {isOffered && (
        <p>
          <b>{t(`要让「${name}」读一遍，整理成记忆和日记吗？`, `Have ${name} read them into memories and diary? `)}</b>
          {plan && costInWords(plan)}
        </p>
      )}
      {reading.data && (isBusy || (!isOffered && reading.data.card === id)) && (
        <Progress progress={reading.data} reload={reading.reload} isBrief />
      )}
      <Hint>
        {isOffered
          ? t(
              '聊天内容遮盖隐私后会发给模型，用的是你的额度。以后也可以在“学习 → 拾星”里开始。',
              'The masked chats go to your model, at your cost. You can also start later, under Learning → Old chats.',
            )
          : t(
              `${isBusy ? '不用等，它会在后台读。' : ''}回到对话，点一下输入框里的开关，就能和「${name}」接着聊。`,
              `${isBusy ? 'No need to wait: it reads in the background. ' : ''}Go back to a conversation and use the toggle in the message box to talk to ${name}.`,
            )}
      </Hint>
    </Dialog>
  )
}

export function showChatsImported(reply: ImportReply): void {
  showLayer((close) => <ChatsImported reply={reply} onClose={close} />)
}
