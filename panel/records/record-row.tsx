import type { ComponentChildren, JSX } from 'preact'
import { isFor } from '../../src/core/memory/state.ts'
import { kindLabels, libraryTypeLabels, memoryTypeLabels } from '../../src/core/records/labels.ts'
import type { Rec } from '../../src/core/records/schema.ts'
import type { Row } from '../../worker/contract.ts'
import { formatDate, t } from '../data/language.ts'
import { openRecord } from '../shell/navigation.ts'
import { IconButton } from '../ui/button.tsx'
import { Badge } from '../ui/layout.tsx'
import { Link } from '../ui/link.tsx'
import { MoreMenu } from '../ui/menu.tsx'
import { Picture } from '../ui/picture.tsx'
import { attempt } from '../ui/toast.tsx'
import { type Action, actionsFor, restoreAction, saverOf, trashAction } from './actions.ts'
import { excerptOf, speakerOf } from './describe.ts'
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

/** The words for a record that is no longer simply there. */
export function stateOf({ record, state }: Row): string | false {
  const isMemory = record.kind === 'memory'
  return {
    current: false as const,
    faded: t('已淡忘', 'Faded'),
    superseded: isMemory && t('已被取代', 'Superseded'),
    silenced: t('角色不再想起', 'No longer recalled'),
    forgotten: isMemory ? t('已忘掉', 'Forgotten') : t('已删除', 'Deleted'),
    withdrawn: t('随恢复或撤销移走', 'Removed by a restore or undo'),
  }[state]
}

function badgesOf(record: Rec): (string | false | null | undefined)[] {
  switch (record.kind) {
    case 'memory':
      return [
        memoryTypeLabels(t)[record.type],
        record.story && t('剧情', 'Story'),
        record.due && t(`${formatDate(record.due)} 到期`, `Due ${formatDate(record.due)}`),
      ]
    case 'library':
      return [libraryTypeLabels(t)[record.type], record.lore?.disabled && t('已停用', 'Switched off')]
    case 'message':
      return [speakerOf(record)]
    default:
      return []
  }
}

export function Tags({ record }: { record: Rec }): JSX.Element[] {
  const tags = 'tags' in record ? record.tags : []
  const words = tags.slice(0, TAGS_SHOWN).map((tag) => `#${tag}`)
  return [...words, ...(tags.length > TAGS_SHOWN ? ['…'] : [])].map((word) => <span key={word}>{word}</span>)
}

export function ActionButton({ action }: { action: Action }): JSX.Element {
  return <IconButton icon={action.icon} label={action.label} onClick={() => attempt(action.run)} />
}

export const editAction = ({ id }: Rec): Action => ({
  icon: 'edit',
  label: t('编辑', 'Edit'),
  run: () => openRecord(id),
})

export function RowActions({ row, children }: { row: Row; children?: ComponentChildren }): JSX.Element {
  const { record, state } = row
  const isAway = isFor('trash', state) || (record.kind === 'memory' && state !== 'current')
  return (
    <div class={styles.actions}>
      {children}
      {record.kind === 'memory' && !isAway && (
        <IconButton
          icon="pin"
          label={t('钉住，永不淡忘', 'Pin, so it never fades')}
          aria-pressed={record.pinned}
          onClick={() => attempt(() => saverOf(record)({ pinned: !record.pinned }))}
        />
      )}
      <ActionButton action={isAway ? restoreAction(record) : trashAction(record)} />
      <MoreMenu items={[editAction(record), ...actionsFor(row)]} />
    </div>
  )
}

interface RecordRowProps {
  row: Row
  /** For lists of several kinds. */
  showKind?: boolean
  /** Stands before the text. */
  lead?: ComponentChildren
  /** Buttons before the usual ones. */
  actions?: ComponentChildren
  /** Joins the line of details. */
  children?: ComponentChildren
}

/** Any record as a row that opens its dialog. */
export function RecordRow({ row, showKind, lead, actions, children }: RecordRowProps): JSX.Element {
  const { record, clarity } = row
  const state = stateOf(row)
  const title = record.kind !== 'weight' && 'title' in record && record.title
  const text = excerptOf(record)
  const badges = [
    state,
    showKind && record.kind !== 'memory' && kindLabels(t)[record.kind],
    ...badgesOf(record),
  ].filter(Boolean)
  return (
    <article
      class={styles.row}
      data-record={record.id}
      data-dim={state || ('done' in record && record.done) || undefined}
    >
      {lead}
      {record.kind === 'sticker' && <Picture hash={record.picture} alt="" size={44} />}
      <div class={styles.content}>
        <button type="button" class={styles.text} onClick={() => openRecord(record.id)}>
          {title && <b>{title}</b>}
          <span>{text || (!title && t('（空白）', '(empty)'))}</span>
        </button>
        <div class={styles.details}>
          {clarity !== undefined && isFor('user', row.state) && <Clarity value={clarity} />}
          {badges.map((badge) => (
            <Badge key={badge}>{badge}</Badge>
          ))}
          {children}
          <span>{formatDate(record.kind === 'diary' ? record.day : record.at)}</span>
          <Tags record={record} />
          {record.kind === 'library' && record.url && (
            <Link url={record.url}>{URL.parse(record.url)?.host || record.url}</Link>
          )}
        </div>
      </div>
      <RowActions row={row}>{actions}</RowActions>
    </article>
  )
}
