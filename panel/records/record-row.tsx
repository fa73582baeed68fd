import type { ComponentChildren } from 'preact'
import { isFor } from '../../src/core/memory/state.ts'
import { kindLabels } from '../../src/core/records/labels.ts'
import type { Rec } from '../../src/core/records/schema.ts'
import { rulesOf } from '../../src/core/records/schema.ts'
import type { Row } from '../../worker/contract.ts'
import { formatDate, t } from '../data/index.ts'
import { Badge, IconButton, MoreMenu } from '../ui/index.ts'
import { type Action, actionsFor, canRestore, restoreAction, trashAction } from './actions.ts'
import { ConflictButton } from './conflict.tsx'
import { saverOf } from './fields.tsx'
import { excerptOf, lineLabel, lookOf, stateLabel } from './kinds.tsx'
import { Matched, marked } from './matched.tsx'
import styles from './record.module.css'

const TAGS_SHOWN = 5

function Clarity({ value }: { value: number }): JSX.Element {
  const percent = `${Math.round(value * 100)}%`
  return (
    <span class={styles.clarity} style={{ '--clarity': percent }} title={t('清晰度', 'Clarity')}>
      {percent}
    </span>
  )
}

export function Tags({ record }: { record: Rec }): JSX.Element[] {
  const tags = 'tags' in record ? record.tags : []
  const words = tags.slice(0, TAGS_SHOWN).map((tag) => `#${tag}`)
  return [...words, ...(tags.length > TAGS_SHOWN ? ['…'] : [])].map((word) => <span key={word}>{word}</span>)
}

export function ActionButton({ action }: { action: Action }): JSX.Element {
  return <IconButton icon={action.icon} label={action.label} onClick={action.run} />
}

interface RowActionsProps {
  row: Row
  /** Handed in, since the dialog that it opens shows rows itself. */
  open: (id: string) => unknown
  /** Gives editing a button of its own. */
  showEdit?: boolean
  /** Buttons before the usual ones. */
  actions?: ComponentChildren
}

export function RowActions({ row, open, showEdit, actions }: RowActionsProps): JSX.Element {
  const { record } = row
  const isAway = canRestore(row)
  const edit: Action = { icon: 'edit', label: t('编辑', 'Edit'), run: () => open(record.id) }
  return (
    <div class={styles.actions}>
      <ConflictButton record={record} open={open} />
      {actions}
      {showEdit && <ActionButton action={edit} />}
      {'pinned' in record && !isAway && (
        <IconButton
          icon="pin"
          label={t('钉住，永不淡忘', 'Pin, so it never fades')}
          aria-pressed={record.pinned}
          onClick={() => saverOf(record)({ pinned: !record.pinned })}
        />
      )}
      <ActionButton action={isAway ? restoreAction(record) : trashAction(record)} />
      <MoreMenu items={[edit, ...actionsFor(row)]} />
    </div>
  )
}

interface RecordRowProps extends RowActionsProps {
  /** For lists of several kinds. */
  showKind?: boolean
  /** Stands before the text. */
  lead?: ComponentChildren
  /** Joins the line of details. */
  children?: ComponentChildren
}

/** Any record as a row that opens its dialog. */
export function RecordRow({ showKind, lead, children, ...props }: RecordRowProps): JSX.Element {
  const { row, open } = props
  const { record, clarity, words = [] } = row
  const look = lookOf(record)
  const state = stateLabel(row)
  const title = !look.name && 'title' in record && record.title
  const text = excerptOf(record, words)
  const badges = [
    state,
    showKind && !look.fades && kindLabels(t)[record.kind],
    ...(look.badges?.(record) ?? []),
    lineLabel(row),
  ]
  return (
    <article
      class={styles.row}
      data-record={record.id}
      data-dim={state || ('done' in record && record.done) || undefined}
    >
      {lead}
      {look.lead?.(record)}
      <div class={styles.content}>
        <button type="button" class={styles.text} onClick={() => open(record.id)}>
          {title && <b>{marked(title, words)}</b>}
          <span>{text ? marked(text, words) : !title && t('（空白）', '(empty)')}</span>
        </button>
        <div class={styles.details}>
          {clarity !== undefined && isFor('user', row.state) && <Clarity value={clarity} />}
          {badges.filter(Boolean).map((badge) => (
            <Badge key={badge}>{badge}</Badge>
          ))}
          {children}
          <Matched words={words.filter((word) => !`${title || ''}\n${text}`.includes(word))} />
          <span>{formatDate(rulesOf(record).day?.(record) ?? record.at)}</span>
          <Tags record={record} />
          {look.trail?.(record)}
        </div>
      </div>
      <RowActions {...props} />
    </article>
  )
}
