import { api, cards, nameOf, settings, t, workspaces } from '../../data/index.ts'
import { Section, Select, Setting } from '../../ui/index.ts'

/** Prefixed, since an imported card's id can be any text. */
const optionOf = (card: string | null): string => (cards.value.some(({ id }) => id === card) ? `card:${card}` : 'off')
const cardIn = (option: string): string | null => (option === 'off' ? null : option.slice('card:'.length))

export function DefaultCards(): JSX.Element {
  const { defaultCard, workspaceCards } = settings.value
  const options = {
    off: t('不开启', 'Off'),
    ...Object.fromEntries(cards.value.map((card) => [optionOf(card.id), nameOf(card)])),
  }
  const titles = new Map([
    ...Object.keys(workspaceCards).map((path) => [path, path.split(/[\\/]/).at(-1) ?? path] as const),
    ...workspaces.value.map(({ path, title }) => [path, title] as const),
  ])
  function choose(path: string, option: string): Promise<void> {
    const { [path]: _, ...others } = workspaceCards
    return api.write.changeSettings({
      workspaceCards: option === 'same' ? others : { ...others, [path]: cardIn(option) },
    })
  }

  return (
    <Section
      title={t('新对话默认用哪张卡', 'Card for new conversations')}
      tip={t(
        '只影响以后新建的对话；每段对话随时可以单独开关。',
        'Applies to new conversations only; each can still be switched by itself.',
      )}
    >
      <Setting label={t('所有工作区', 'All workspaces')}>
        <Select<string>
          value={optionOf(defaultCard)}
          options={options}
          onChange={(option) => api.write.changeSettings({ defaultCard: cardIn(option) })}
        />
      </Setting>
      {[...titles].map(([path, title]) => (
        <Setting key={path} label={title} hint={path}>
          <Select<string>
            value={Object.hasOwn(workspaceCards, path) ? optionOf(workspaceCards[path] ?? null) : 'same'}
            options={{ same: t('同上', 'As above'), ...options }}
            onChange={(option) => choose(path, option)}
          />
        </Setting>
      ))}
    </Section>
  )
}
