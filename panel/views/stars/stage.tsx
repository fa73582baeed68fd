import type { ComponentChildren } from 'preact'
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { DIARY, GROUPS } from '../../../src/core/graph/groups.ts'
import type { Sky } from '../../../src/core/graph/sky.ts'
import type { Translate } from '../../../src/core/language.ts'
import { colourOf, groupLabels, Legend, StarHeading, TimeSlider, Tool } from './controls.tsx'
import styles from './stage.module.css'
import { useFound, useNumbers, useRenderer, useReplay } from './use-sky.ts'

/** Where the stars' words come from: the worker, or the data inside graph.html. */
export interface StarTexts {
  /** The start of a star's text. */
  excerptOf(id: string): Promise<string>
  /** Star ids, best first. */
  search(text: string): Promise<string[]>
}

interface Props {
  sky: Sky
  texts: StarTexts
  name: string
  t: Translate
  onOpen(star: number): void
  avatar?: ComponentChildren
  /** The ids of the stars that the last turn recalled. */
  recalled?: string[]
  tools?: ComponentChildren
  /** Shown instead of the sky where there is no WebGL. */
  fallback: ComponentChildren
}

function Caption({ sky, star, texts, t }: Pick<Props, 'sky' | 'texts' | 't'> & { star: number }): JSX.Element | null {
  const id = sky.ids[star]
  const [loaded, setLoaded] = useState<{ id: string; text: string }>()
  useEffect(() => {
    if (id) texts.excerptOf(id).then((text) => setLoaded({ id, text }))
  }, [id, texts])
  if (!loaded || loaded.id !== id) return null
  return (
    <div role="tooltip" class={styles.caption}>
      <StarHeading sky={sky} star={star} t={t} />
      <p class={styles.excerpt}>{loaded.text}</p>
    </div>
  )
}

function summary(t: Translate, stars: number, found: number | undefined): string {
  const [count, hits] = [stars.toLocaleString('en'), found?.toLocaleString('en')]
  if (found === 0) return t('没有找到这样的星星', 'No star matches')
  if (found) return t(`找到 ${hits} 颗，共 ${count} 颗`, `${hits} of ${count} match`)
  return t(`${count} 颗星`, stars === 1 ? '1 star' : `${count} stars`)
}

/** The sky with its controls. */
export function Stage({ sky, texts, name, t, onOpen, avatar, recalled, tools, fallback }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null)
  const [hovered, setHovered] = useState<number>()
  const [text, setText] = useState('')
  const [chosen, setChosen] = useState<number[]>([])
  const [links, setLinks] = useState(true)
  const renderer = useRenderer(frame, { hover: setHovered, open: onOpen })
  const replay = useReplay(sky.ids.length)
  const { born } = replay
  const shown = useMemo(() => GROUPS.map((_, group) => chosen.length === 0 || chosen.includes(group)), [chosen])
  const found = useFound(text.trim(), sky, texts.search)
  const hits = useNumbers(sky, found?.ids)
  const matches = useMemo(
    () => hits?.filter((star) => star < born && shown[sky.groups[star] as number]),
    [hits, born, shown, sky],
  )
  const ringed = useNumbers(sky, recalled)
  const best = matches?.[0]

  const showing = { sky, shown, born, links, matches, recalled: ringed }
  useLayoutEffect(() => renderer?.show(showing), [renderer, ...Object.values(showing)])
  const recalledKey = recalled?.join()
  useEffect(() => {
    if (recalledKey) renderer?.pulse()
  }, [renderer, recalledKey])
  // Only a new search moves the camera, not a change in the sky.
  useEffect(() => {
    if (best !== undefined || !found) renderer?.flyTo(best)
  }, [found?.text])

  function openBest(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.isComposing || best === undefined) return
    // Or the same stroke would press the first button of the dialog that it opens.
    event.preventDefault()
    onOpen(best)
  }

  if (renderer === null) return <>{fallback}</>
  const isEmpty = sky.ids.length === 0
  return (
    <div ref={frame} class={styles.stage} lang={t('zh-CN', 'en')} data-hovering={hovered !== undefined}>
      <canvas aria-label={t(`${name}的星图`, `${name}'s star map`)} role="img" />
      <div data-plate>
        <div class={styles.character}>
          {avatar}
          <b>{name}</b>
        </div>
      </div>
      <div data-plate class={styles.front}>
        {hovered !== undefined && <Caption sky={sky} star={hovered} texts={texts} t={t} />}
      </div>
      {groupLabels(t)
        .slice(0, DIARY)
        .map((label, group) => (
          <div key={group} data-plate class={styles.chapter} style={colourOf(group)} aria-hidden="true">
            {label}
          </div>
        ))}

      {!isEmpty && (
        <div class={styles.top}>
          <input
            type="search"
            placeholder={t('找一颗星…', 'Find a star…')}
            aria-label={t('找一颗星', 'Find a star')}
            onInput={(event) => event.isComposing || setText(event.currentTarget.value)}
            onCompositionEnd={(event) => setText(event.currentTarget.value)}
            onKeyDown={openBest}
          />
          <output>
            {summary(t, born, matches?.length)}
            {!matches && ringed?.[0] !== undefined && (
              <span class={styles.recalled}>
                {t(`上一轮想起了 ${ringed.length} 颗`, `${ringed.length} recalled last turn`)}
              </span>
            )}
          </output>
          <Tool icon="stars" label={t('连线', 'Links')} pressed={links} onClick={() => setLinks(!links)} />
          <Tool icon="reset" label={t('回到全景', 'Reset the view')} onClick={() => renderer?.flyTo()} />
          {tools}
        </div>
      )}
      <div data-footer class={styles.bottom}>
        {isEmpty ? (
          <p class={styles.empty}>
            <b>{t('第一颗星，还在等你', 'The first star is yet to come')}</b>
            {t(
              `去和${name}聊聊吧。每记住一件事、每写一天日记，这里就会亮起一颗星。`,
              `Go and talk with ${name}. Each memory, and each day in the diary, lights a star here.`,
            )}
          </p>
        ) : (
          <Legend sky={sky} chosen={chosen} t={t} onChange={setChosen} />
        )}
        {sky.ids.length > 1 && <TimeSlider sky={sky} replay={replay} t={t} />}
      </div>
    </div>
  )
}
