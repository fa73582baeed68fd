import * as v from 'valibot'
import { Refusal } from './refusal.ts'

/** Validates input from outside; the refusal names the field that is wrong. */
export function check<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true })
  if (result.success) return result.output
  const [issue] = result.issues
  const field = v.getDotPath(issue) ?? 'body'
  if (issue.input === undefined) throw new Refusal('invalid', `缺少 ${field}`, `${field} is required`)
  if (issue.expected === 'never') throw new Refusal('invalid', `没有 ${field} 这一项`, `${field} is not a known field`)
  if (issue.type === 'max_length') {
    throw new Refusal(
      'too-large',
      `${field} 太长，上限是 ${issue.requirement}`,
      `${field} is over the limit of ${issue.requirement}`,
    )
  }
  const reason = issue.message.slice(0, 300)
  throw new Refusal('invalid', `${field} 不对：${reason}`, `${field}: ${reason}`)
}
