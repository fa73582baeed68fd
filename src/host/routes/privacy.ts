import { Hono } from 'hono'
import * as v from 'valibot'
import { Text } from '../../core/records/fields.ts'
import type { Masking } from '../privacy/masking.ts'
import { json } from './input.ts'

const Pattern = v.strictObject({ pattern: v.pipe(v.string(), v.nonEmpty(), v.maxLength(500)) })

export const privacyRoutes = ({ masking }: { masking: Masking }) =>
  new Hono()
    .get('privacy/audit', (c) => c.json(masking.audit()))
    .post('privacy/try', json(v.strictObject({ text: Text })), (c) => c.json(masking.preview(c.req.valid('json').text)))
    .post('privacy/pattern-check', json(Pattern), (c) => {
      masking.vet(c.req.valid('json').pattern)
      return c.json({})
    })
