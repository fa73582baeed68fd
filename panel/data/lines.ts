import { signal } from '@preact/signals'
import { projectName, storyName, storyOn } from '../../src/core/memory/lines.ts'
import type { Card } from '../../src/core/records/schema.ts'
import type { LineChoices } from '../../worker/contract.ts'
import { api, useData } from './api.ts'
import { t } from './language.ts'
import { workspaces } from './state.ts'

/** By card: the story or project that the views are narrowed to. */
export const chosenLines = signal<Partial<Record<string, string>>>({})

export async function chooseLine(card: string, line: string | undefined): Promise<void> {
  await api.lines.choose(card, line)
  chosenLines.value = { ...chosenLines.peek(), [card]: line }
}

export const workspaceName = (path: string): string =>
  workspaces.value.find((workspace) => workspace.path === path)?.title ?? projectName(path)

export const lineName = (card: Card, line: string, { stories }: LineChoices): string =>
  card.voice ? storyName(line, storyOn(line, stories), t) : workspaceName(line)

export const useLineChoices = (card: Card | undefined): LineChoices | undefined =>
  useData(async () => card && api.lines.choices(card), [card?.id, card?.voice]).data
