import { useContext } from 'preact/hooks'
import type { Card } from '../../../src/core/records/schema.ts'
import { OpenChat } from '../../chat/wanted-chat.ts'
import { nameOf, t } from '../../data/index.ts'
import { attempt, Icon } from '../../ui/index.ts'
import { startBringing } from '../transfer/start-import.ts'
import styles from './home.module.css'

/** For a user who has nothing here yet. */
export function WaysIn({ card }: { card: Card }): JSX.Element {
  const openChat = useContext(OpenChat)
  const name = nameOf(card)
  const ways = [
    {
      icon: 'sparkle',
      title: t('直接聊', 'Just talk'),
      hint: t(`不用设置。和${name}聊几句，它就开始记得你。`, `No setup: ${name} gets to know you as you talk.`),
      go: () => openChat(card.id),
    },
    {
      icon: 'card',
      title: t('带一个角色来', 'Bring a character'),
      hint: t('酒馆、RisuAI 的角色卡，或者 AI 写的卡。', 'A SillyTavern or RisuAI card, or one that an AI wrote.'),
      go: () => startBringing('character'),
    },
    {
      icon: 'archive',
      title: t('带上你的聊天记录', 'Bring your chats'),
      hint: t('DeepSeek、ChatGPT 等的聊天记录和记忆。', 'Chats and memories from DeepSeek, ChatGPT and others.'),
      go: () => startBringing('chats'),
    },
  ] as const
  return (
    <div class={styles.waysIn}>
      {ways.map(({ icon, title, hint, go }) => (
        <button key={icon} type="button" class={styles.wayIn} onClick={() => attempt(go)}>
          <b>
            <Icon name={icon} size={20} /> {title}
          </b>
          {hint}
        </button>
      ))}
    </div>
  )
}
