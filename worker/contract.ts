// Types only: this is all that the panel takes from the worker.
export type { Api, Notice } from './api.ts'
export type * from './insights.ts'
export type { LineChoices, StorySummary } from './lines.ts'
export type { ListQuery, Row } from './lists.ts'
