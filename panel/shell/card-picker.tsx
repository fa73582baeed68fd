import { fromTemplate, type Template } from '../../src/core/records/templates.ts'
import { chooseCard } from '../data/chosen-card.ts'
import { addCard, cards, currentCard, nameOf, t } from '../data/index.ts'
import { CardAvatar, Icon, type MenuItem, showMenu } from '../ui/index.ts'
import { navigate } from './navigation.ts'
import styles from './shell.module.css'

async function createCard(template: Template): Promise<void> {
  await addCard(fromTemplate(template, t))
  navigate('card')
}

export const newCardItems = (): MenuItem[] => [
  {
    icon: 'plus',
    label: t('新建人物卡', 'New companion'),
    hint: t('从一张简单的模板开始', 'Starts from a plain template'),
    run: () => createCard('companion'),
  },
  {
    icon: 'plus',
    label: t('新建工作笔记', 'New work notes'),
    hint: t('不扮演角色，只记工作上的事', 'No character; it only keeps notes'),
    run: () => createCard('work'),
  },
]

export function CardPicker(): JSX.Element {
  const current = currentCard.value
  const items = (): MenuItem[] => [
    ...cards.value.map((card) => ({
      label: nameOf(card),
      hint: card.title,
      picture: <CardAvatar card={card} />,
      checked: card.id === current?.id,
      run: () => chooseCard(card.id),
    })),
    Boolean(current) && 'divider',
    ...newCardItems(),
  ]
  const name = current ? nameOf(current) : t('没有人物卡', 'No card')
  return (
    <button
      type="button"
      class={styles.picker}
      aria-haspopup="menu"
      aria-label={t(`切换人物卡：${name}`, `Change card: ${name}`)}
      onClick={(event) => showMenu(event.currentTarget, items())}
    >
      {current && <CardAvatar card={current} size={28} />}
      <span class="ks-ellipsis">{name}</span>
      <Icon name="down" size={14} />
    </button>
  )
}
