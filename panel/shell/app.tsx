import type { ComponentChildren, ComponentType } from 'preact'
import { useEffect, useLayoutEffect } from 'preact/hooks'
import { openConversation } from '../data/chosen-card.ts'
import {
  api,
  chosenLines,
  cleaned,
  connect,
  currentCard,
  type Loaded,
  notice,
  t,
  useLineChoices,
  useLoad,
  useSharedState,
  workspaces,
} from '../data/index.ts'
import { Boundary, Button, Empty, Failure, Loading, showMenu } from '../ui/index.ts'
import { ignoreSecondClick } from '../ui/layer.tsx'
import { Closing } from '../views/app/closing.tsx'
import { type View, viewsAt } from '../views/registry.ts'
import { Banners } from './banners.tsx'
import { CardPicker, newCardItems } from './card-picker.tsx'
import { ConversationsOn } from './conversations-on.tsx'
import { LinePicker } from './line-picker.tsx'
import { Nav } from './nav.tsx'
import { type Place, route, type ViewProps } from './navigation.ts'
import styles from './shell.module.css'

const FETCH_AHEAD_AFTER = 1000

function NoCard(): JSX.Element {
  const { link, incoming } = notice.value
  if (link === 'connecting' || incoming > 0) return <Loading />
  return (
    <Empty icon="card" title={t('还没有人物卡', 'No cards yet')}>
      <Button look="primary" aria-haspopup="menu" onClick={(event) => showMenu(event.currentTarget, newCardItems())}>
        {t('新建一张', 'Create one')}
      </Button>
    </Empty>
  )
}

function Content({ view, place, state }: { view: View; place: Place; state: Loaded<true> }): JSX.Element {
  const loaded = useLoad(async () => (await view.load()) as { default: ComponentType<Partial<ViewProps>> }, [])
  const card = currentCard.value
  if (state.error) return <Failure reason={state.error} retry={state.reload} />
  if (!state.data) return <Loading />
  if (!card && !view.cardless) return <NoCard />
  // A browser never fetches a failed module again, so only a reload can help.
  if (loaded.error) {
    const reason = t('这一页没能加载，请刷新页面。', "This view didn't load; please reload the page.")
    return <Failure reason={reason} retry={() => location.reload()} />
  }
  const Shown = loaded.data?.default
  if (!Shown) return <Loading />
  return (
    <Shown
      key={
        view.cardless
          ? ''
          : JSON.stringify([card?.id, chosenLines.value[card?.id ?? ''], view.isShowcase && openConversation.value])
      }
      card={card}
      params={route.value.params}
      place={place}
    />
  )
}

interface AppProps {
  place: Place
  /** Controls beside the card picker. */
  header?: ComponentChildren
  /** DSH's, where we are inside it. */
  workspaces?: typeof workspaces.value
}

/** The whole panel. It fills its parent's height, and needs nothing of DSH but the theme's tokens. */
export function App(props: AppProps): JSX.Element {
  return cleaned.value ? <Closing place={props.place} header={props.header} /> : <Panel {...props} />
}

function Panel({ place, header, workspaces: given }: AppProps): JSX.Element {
  useLayoutEffect(() => {
    if (given) workspaces.value = given
  }, [given])
  const state = useSharedState()
  const card = currentCard.value
  const open = openConversation.value
  // Ahead of every view's own first question, which also waits for the connection.
  useLayoutEffect(
    () =>
      void connect()
        .then(() => api.lines.follow(open))
        .catch(() => {}),
    [open],
  )
  const choices = useLineChoices(card)
  const views = viewsAt(place)
  // Fetched ahead, so that they open at once and even after DSH has stopped. Those that fill the area are heavy.
  useEffect(() => {
    const fetchAhead = (): unknown => Promise.allSettled(views.map((other) => other.fill || other.load()))
    const timer = setTimeout(fetchAhead, FETCH_AHEAD_AFTER)
    return () => clearTimeout(timer)
  }, [])
  const view = views.find(({ id }) => id === route.value.view) ?? (views[0] as View)
  return (
    <div class={`keepsake ${styles.app}`} data-keepsake={place} onClickCapture={ignoreSecondClick}>
      <div class={styles.frame}>
        <div class={styles.side}>
          <CardPicker />
          {card && choices && <LinePicker key={card.id} card={card} choices={choices} isShowcase={view.isShowcase} />}
          <Nav views={views.filter((each) => !each.needsStories || choices?.hasStories)} current={view} />
          {header}
        </div>
        <div class={styles.main}>
          <div class={styles.banners}>{state.data && <Banners />}</div>
          <section
            key={route.value.visit}
            class={view.fill ? styles.fill : styles.column}
            aria-label={t(...view.label)}
            data-shown={view.id}
          >
            {!view.fill && <h2 class={styles.title}>{t(...view.label)}</h2>}
            <Boundary>
              <Content key={view.id} view={view} place={place} state={state} />
            </Boundary>
          </section>
        </div>
        <div class={styles.footer}>
          <ConversationsOn />
        </div>
      </div>
    </div>
  )
}
