import { useMemo } from 'preact/hooks'
import { GROUPS } from '../../../src/core/graph/groups.ts'
import type { Sky } from '../../../src/core/graph/sky.ts'
import type { Translate } from '../../../src/core/language.ts'
import { chapterLabels, kindLabels } from '../../../src/core/records/labels.ts'
import { DAY } from '../../../src/core/time.ts'
import { Icon, type IconName } from '../../ui/icon.tsx'
import { COLOURS } from './palette.ts'
import styles from './stage.module.css'
import type { Replay } from './use-sky.ts'

interface ToolProps {
  icon: IconName
  label: string
  pressed?: boolean
  onClick(): void
}

/** The sky is dark in either theme, and is also drawn in graph.html, so its controls are its own. */
export const Tool = ({ icon, label, pressed, onClick }: ToolProps): JSX.Element => (
  <button type="button" class={styles.tool} title={label} aria-label={label} aria-pressed={pressed} onClick={onClick}>
    <Icon name={icon} size={17} />
  </button>
)

export function groupLabels(t: Translate): string[] {
  const labels = { ...chapterLabels(t), diary: kindLabels(t).diary }
  return GROUPS.map((group) => labels[group])
}

export const colourOf = (group: number): Record<string, string> => ({ '--colour': COLOURS[GROUPS[group] ?? 'diary'] })

export const dayOf = (sky: Sky, star: number): string =>
  new Date((sky.days[star] ?? 0) * DAY).toISOString().slice(0, 10)

/** A star's constellation and day. */
export const StarHeading = ({ sky, star, t }: { sky: Sky; star: number; t: Translate }): JSX.Element => (
  <p class={styles.heading} style={colourOf(sky.groups[star] as number)}>
    <b>{groupLabels(t)[sky.groups[star] as number]}</b>
    <time>{dayOf(sky, star)}</time>
  </p>
)

interface LegendProps {
  sky: Sky
  /** The constellations to show alone; with none chosen, all show. */
  chosen: number[]
  t: Translate
  onChange(chosen: number[]): void
}

export function Legend({ sky, chosen, t, onChange }: LegendProps): JSX.Element {
  const counts = useMemo(() => GROUPS.map((_, group) => sky.groups.filter((own) => own === group).length), [sky])
  return (
    <fieldset class={styles.legend} aria-label={t('只看这些星座', 'Show only these constellations')}>
      {groupLabels(t).map((label, group) => {
        const isChosen = chosen.includes(group)
        const toggled = isChosen ? chosen.filter((other) => other !== group) : [...chosen, group]
        return (
          (counts[group] !== 0 || isChosen) && (
            <button
              key={label}
              type="button"
              style={colourOf(group)}
              aria-pressed={isChosen}
              onClick={() => onChange(toggled)}
            >
              {label} <small>{counts[group]?.toLocaleString('en')}</small>
            </button>
          )
        )
      })}
    </fieldset>
  )
}

export function TimeSlider({ sky, replay, t }: { sky: Sky; replay: Replay; t: Translate }): JSX.Element {
  const day = dayOf(sky, replay.born - 1)
  return (
    <div class={styles.time}>
      <Tool
        icon={replay.isPlaying ? 'pause' : 'play'}
        label={replay.isPlaying ? t('暂停', 'Pause') : t('回放星空长大的样子', 'Replay how the sky grew')}
        onClick={replay.toggle}
      />
      <input
        type="range"
        min={1}
        max={sky.ids.length}
        value={replay.born}
        aria-label={t('回到某一天', 'Go back to a day')}
        aria-valuetext={day}
        onInput={(event) => replay.seek(event.currentTarget.valueAsNumber)}
      />
      <time>{day}</time>
    </div>
  )
}
