import { useLayoutEffect, useState } from 'preact/hooks'
import { weightSentence, weightTitle } from '../../../src/core/prompt/weights.ts'
import type { Rec } from '../../../src/core/records/schema.ts'
import { t } from '../../data/index.ts'
import { controlsFor } from '../../records/fields.tsx'
import { attempt, TextField } from '../../ui/index.ts'
import styles from './card.module.css'
import { Parts } from './parts.tsx'

function Weight({ weight, isNew }: { weight: Rec<'weight'>; isNew: boolean }): JSX.Element {
  const { save, tie } = controlsFor(weight)
  // Where the user has moved it, until the stored value catches up.
  const [moved, setMoved] = useState<number>()
  useLayoutEffect(() => setMoved((now) => (now === weight.value ? undefined : now)), [weight])
  const value = moved ?? weight.value
  const sentence = weightSentence({ ...weight, value }, t)
  return (
    <div class={styles.weight}>
      <TextField
        label={t('权重名称', 'Weight name')}
        placeholder={weightTitle({ ...weight, title: '' }, t)}
        look="title"
        autofocus={isNew}
        {...tie('title')}
      />
      <input
        type="range"
        aria-label={weightTitle(weight, t)}
        aria-valuetext={`${value}, ${sentence}`}
        value={value}
        style={{ '--filled': `${value}%` }}
        onInput={({ currentTarget }) => setMoved(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => attempt(() => save({ value: currentTarget.valueAsNumber }))}
      />
      <span>{Math.round(value)}</span>
      <p>{sentence}</p>
    </div>
  )
}

export function Weights({ card }: { card: string }): JSX.Element {
  return (
    <Parts
      card={card}
      kind="weight"
      title={t('权重', 'Weights')}
      tip={t(
        '每 20 分一档。滑块下面那句话，就是模型会读到的原话。',
        'Five bands of 20. The sentence under each slider is what the model reads.',
      )}
      add={t('添加权重', 'Add a weight')}
    >
      {(weight, isNew) => <Weight weight={weight} isNew={isNew} />}
    </Parts>
  )
}
