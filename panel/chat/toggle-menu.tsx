import { host, read } from '../../src/client/host.ts'
import { nameOf, t } from '../data/language.ts'
import { Avatar, pictureUrl } from '../ui/avatar.tsx'
import { type MenuItem, showMenu } from '../ui/menu.tsx'
import { readConversation, switchMode, switchStory, switchTo, turnOn } from './conversation.ts'

/** The rest are under Stories in the panel. */
const STORIES_LISTED = 6

function storyItems(id: string, { card, story, stories }: Awaited<ReturnType<typeof readConversation>>): MenuItem[] {
  if (!card || !story) return []
  const isNew = !stories.some((each) => each.id === story)
  const listed = stories.filter((each, place) => place < STORIES_LISTED || each.id === story)
  return [
    ...(isNew || stories.length > 1 ? listed : []).map(({ id: line, name }) => ({
      label: t(`继续「${name}」`, `Continue “${name}”`),
      checked: line === story,
      run: () => switchStory(id, card, line),
    })),
    {
      label: t('新故事', 'New story'),
      hint: t('剧情从头来过，你的真实情况还记得。', 'The plot starts afresh; what is real about you still holds.'),
      checked: isNew || undefined,
      run: () => isNew || switchStory(id, card, 'new'),
    },
    'divider',
  ]
}

export async function openMenu(id: string, anchor: HTMLElement): Promise<void> {
  const [cards, conversation] = await Promise.all([read(host.cards.$get()), readConversation(id)])
  const { card, shown, incognito, mode, isDownloaded } = conversation
  showMenu(anchor, [
    { label: t('关闭人物卡', 'Off'), checked: card === null, run: () => switchTo(id, null) },
    ...cards.map((other) => ({
      label: nameOf(other),
      hint: other.title,
      picture: <Avatar name={other.name} url={other.picture && pictureUrl(other.picture)} />,
      checked: other.id === card,
      run: () => turnOn(id, other.id),
    })),
    'divider',
    ...storyItems(id, conversation),
    card !== null && {
      label: t('聊天', 'Chat'),
      hint: t(
        '只带人物卡、记忆和联网搜索，更省也更像本人。',
        'Only the card, its memory and web search: cheaper, and more itself.',
      ),
      checked: mode === 'chat',
      run: () => switchMode(id, card, 'chat'),
    },
    card !== null && {
      label: t('工作', 'Work'),
      hint: isDownloaded
        ? t(
            '这张卡是导入的。选它，就允许它在这段对话里动你的文件、运行命令。',
            'This card was imported. This lets it handle your files and run commands in this conversation.',
          )
        : t('还能处理文件、代码和命令。', 'It can also handle files, code and commands.'),
      checked: mode === 'work',
      run: () => switchMode(id, card, 'work'),
    },
    card !== null && 'divider',
    {
      label: t('无痕', 'Incognito'),
      hint: t(
        '想得起以前的事，从现在起不记。之前记下的还在，DSH 的记录和模型服务商照常收到。',
        'Recalls the past and keeps nothing from now on. What was kept stays, and DSH and your model provider still get the chat.',
      ),
      checked: incognito,
      toggles: true,
      run: () => switchTo(id, incognito ? card : (shown?.id ?? null), !incognito),
    },
  ])
}
