import { isDownloaded } from '../../../src/core/prompt/mode.ts'
import type { Card, Rec } from '../../../src/core/records/schema.ts'
import { duplicate } from '../../../src/core/records/templates.ts'
import { askToNotify } from '../../chat/first-words.ts'
import { addCard, api, t } from '../../data/index.ts'
import { eraseAction, trashAction } from '../../records/actions.ts'
import { ConflictButton } from '../../records/conflict.tsx'
import { controlsFor } from '../../records/fields.tsx'
import { LoreBudget } from '../../records/lore-budget.tsx'
import { openRecord, type ViewProps } from '../../shell/navigation.ts'
import {
  attempt,
  Button,
  CardAvatar,
  Columns,
  Icon,
  type MenuItem,
  MoreMenu,
  PICTURE_TYPES,
  pickFiles,
  Section,
  Setting,
  Switch,
  showDialog,
  TextField,
  Toolbar,
} from '../../ui/index.ts'
import { TransferButtons } from '../transfer/buttons.tsx'
import styles from './card.module.css'
import { Entries } from './entries.tsx'
import { Greetings } from './greetings.tsx'
import { Preview } from './preview.tsx'
import { Weights } from './weights.tsx'

const isLore = (item: Rec<'library'>): boolean => item.type === 'lore' || Boolean(item.lore)

async function copy(card: Card): Promise<void> {
  const kinds = ['entry', 'weight', 'library', 'sticker'] as const
  const parts = (await Promise.all(kinds.map((kind) => api.read.parts(card.id, kind)))).flat()
  const kept = parts.filter((part) => part.kind !== 'library' || isLore(part))
  await addCard(duplicate(card, kept, t))
}

function Head({ card }: { card: Card }): JSX.Element {
  const { save, tie } = controlsFor(card)
  async function pickAvatar(): Promise<void> {
    const [file] = await pickFiles({ accept: PICTURE_TYPES })
    if (file) await api.write.setAvatar(card.id, file)
  }
  const items: MenuItem[] = [
    {
      icon: 'copy',
      label: t('复制这张卡', 'Duplicate'),
      hint: t('只复制设定，不带记忆', 'The character, without its past'),
      run: () => copy(card),
    },
    { icon: 'clock', label: t('历史版本', 'Earlier versions'), run: () => openRecord(card.id) },
    card.picture !== null && {
      icon: 'close',
      label: t('去掉头像', 'Remove the avatar'),
      run: () => save({ picture: null }),
    },
    'divider',
    trashAction(card),
    eraseAction(card),
  ]
  const [name, title] = [t('名字', 'Name'), t('一句话介绍', 'One line about them')]
  return (
    <div class={styles.head}>
      <button
        type="button"
        class={styles.avatar}
        aria-label={t('换头像', 'Change the avatar')}
        onClick={() => attempt(pickAvatar)}
      >
        <CardAvatar card={card} size={64} />
        <Icon name="edit" size={22} />
      </button>
      <div class={styles.names}>
        <TextField label={name} placeholder={name} look="title" {...tie('name')} />
        <TextField label={title} placeholder={title} look="bare" {...tie('title')} />
      </div>
      <Toolbar>
        <ConflictButton record={card} open={openRecord} />
        <Button
          icon="eye"
          onClick={() => showDialog(t('模型读到的人物卡', 'The card as the model reads it'), <Preview id={card.id} />)}
        >
          {t('预览', 'Preview')}
        </Button>
        <TransferButtons card={card} />
        <MoreMenu label={t('更多操作', 'More actions')} items={items} />
      </Toolbar>
    </div>
  )
}

export default function CardView({ card }: ViewProps): JSX.Element {
  const { text, flag, save } = controlsFor(card)
  function allowFirstWord(speaksFirst: boolean): Promise<void> {
    if (speaksFirst) askToNotify()
    return save({ speaksFirst })
  }
  return (
    <>
      <Head card={card} />
      <Section title={t('你们俩', 'The two of you')}>
        <Columns>
          {text('userName', t('角色怎么称呼你', 'What it calls you'))}
          {text('nickname', t('你对角色的昵称', 'Your nickname for it'))}
        </Columns>
        {text('userAbout', t('你是谁', 'Who you are'), {
          rows: 2,
          placeholder: t('想让角色一开始就知道的事', 'What the character should know from the start'),
        })}
        {card.voice && <Greetings card={card} />}
      </Section>
      <Entries card={card.id} />
      {card.voice && <Weights card={card.id} />}
      <Section title={t('习惯', 'Habits')}>
        {flag(
          'voice',
          t('扮演角色', 'Speak in character'),
          t('关掉后不扮演任何人，只保留记忆，适合工作。', 'Off, it plays nobody and only remembers, which suits work.'),
        )}
        {flag(
          'prefersWork',
          t('一开始就能工作', 'Begin ready for work'),
          isDownloaded(card)
            ? t(
                '这张卡是导入的。打开后，它在每段对话里都能动你的文件、运行命令。',
                'This card was imported. On, it can handle your files and run commands in every conversation.',
              )
            : t(
                '新对话直接带上文件和命令的工具。关着也行，需要时它自己会去拿。',
                'New conversations have the tools for files and commands at once. Off, it fetches them when needed.',
              ),
        )}
        <Setting
          label={t('先开口', 'Speak first')}
          tip={t(
            '到了说好的时间，或你隔了几小时回来而日程上有事，角色会在最近的聊天里先说话。除了你要的提醒，一天最多三次，夜里不说，你没回就不再说。要开着 DSH，无痕和工作的对话里不会。',
            "At a reminder's time, or when you are back after hours and something is due, it writes first in your latest chat. Reminders aside: three times a day at most, never at night or twice unanswered. DSH must be running; never in incognito or work.",
          )}
        >
          <Switch value={card.speaksFirst === true} onChange={allowFirstWord} />
        </Setting>
        {flag(
          'recall',
          t('聊到就想起', 'Recall while chatting'),
          t('你说到相关的事时，自动想起对应的记忆。', 'Related memories come to mind by themselves as you talk.'),
        )}
        {!card.voice && !card.recall && (
          <Setting
            label={t('开场带上项目笔记', "Open with the project's notes")}
            tip={t(
              '每段对话开始时，带上这个项目的决定、约定和教训，以及各项目通用的。',
              "Each conversation begins with that project's decisions, conventions and lessons, and what holds in all.",
            )}
          >
            <Switch
              value={card.projectNotes !== false}
              onChange={(projectNotes) => api.write.update(card.id, { projectNotes })}
            />
          </Setting>
        )}
        {flag(
          'learning',
          t('从对话里学习', 'Learn from conversations'),
          t(
            '聊完后在后台整理出值得记住的事，会调用模型。',
            'Afterwards it picks out what is worth remembering, which calls the model.',
          ),
        )}
        {flag(
          'diary',
          t('写日记', 'Keep a diary'),
          t(
            '聊天快结束时，角色会写下值得留下的片刻。',
            'As a conversation winds down, it writes about moments worth keeping.',
          ),
        )}
        {flag(
          'digest',
          t('自动摘要', 'Auto digest'),
          t(
            '把你说过的要点摘进当天的日记，不调用模型。',
            "Gathers the points that you made into that day's diary entry, with no model call.",
          ),
        )}
        {flag(
          'stickers',
          t('发表情包', 'Send stickers'),
          t('偶尔从你添加的表情包里挑一张发出来。', 'Now and then it sends one of the stickers that you added.'),
        )}
        <LoreBudget card={card} />
      </Section>
    </>
  )
}
