import type { Prompt } from '../../core/learning/prompt.ts'
import type { Shelf } from '../../core/memory/shelf.ts'
import type { Card } from '../../core/records/schema.ts'
import type { Refusal } from '../../core/refusal.ts'
import type { Reply } from './ask.ts'
import type { CallTotals } from './calls.ts'

/** What one batch asks of the model, and does with the reply. */
export interface Task {
  prompt(fault?: Refusal): Prompt
  /** Called in the transaction that finishes the batch. It throws a refusal that names the fault in a bad reply. */
  keep(reply: Reply, card: Card, shelf: Shelf): Partial<CallTotals>
}
