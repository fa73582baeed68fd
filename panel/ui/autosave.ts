import { newId } from '../../src/core/ids.ts'
import { reasonFor } from '../data/language.ts'
import { coalesce } from '../data/use-load.ts'

const SAVE_AFTER = 150

export type Box = HTMLInputElement | HTMLTextAreaElement
export type Save = (text: string, editSession: string) => unknown

/** Replaces only the part that differs, so the caret stays with the words that it was at. */
function patchText(box: Box, text: string): void {
  const old = box.value
  if (old === text) return
  if (document.activeElement !== box || box.selectionStart === null) {
    box.value = text
    return
  }
  const shared = Math.min(old.length, text.length)
  let start = 0
  while (start < shared && old[start] === text[start]) start++
  let end = 0
  while (end < shared - start && old.at(-1 - end) === text.at(-1 - end)) end++
  box.setRangeText(text.slice(start, text.length - end), start, old.length - end, 'preserve')
}

/** Ties a text box to a stored text: typing is saved, and changes from elsewhere show unless they would undo typing. */
export class Autosave {
  readonly #box: Box
  readonly #save: Save
  readonly #report: (failure: string) => void
  #editSession = newId()
  #isDirty = false
  #isSaving = false
  #isComposing = false
  #timer: ReturnType<typeof setTimeout> | undefined
  /** Our own saves, which come back as changes and can come late. */
  #sent: string[] = []

  constructor(box: Box, save: Save, report: (failure: string) => void) {
    this.#box = box
    this.#save = save
    this.#report = report
  }

  /** With `whenDone`, saves only on Enter or on leaving the box. Returns how to stop. */
  listen(whenDone: boolean): () => void {
    const listening = new AbortController()
    const on = (target: EventTarget, type: string, listener: (event: Event) => unknown): void =>
      target.addEventListener(type, listener, { signal: listening.signal })
    const typed = (): void => {
      this.#isDirty = true
      if (!whenDone) this.#timer ??= setTimeout(() => this.#saveUnlessComposing(), SAVE_AFTER)
    }
    on(this.#box, 'input', typed)
    on(this.#box, 'compositionstart', () => (this.#isComposing = true))
    on(this.#box, 'compositionend', () => {
      this.#isComposing = false
      typed()
    })
    on(this.#box, 'focus', () => (this.#editSession = newId()))
    on(this.#box, 'change', this.#flush)
    on(this.#box, 'blur', this.#flush)
    on(document, 'visibilitychange', () => this.#saveUnlessComposing())
    on(window, 'pagehide', this.#flush)
    // The worker ends with the page, so a save that is still on its way needs the page to stay.
    on(window, 'beforeunload', (event) => {
      if (this.#isDirty || this.#isSaving) event.preventDefault()
      this.#flush()
    })
    return () => {
      listening.abort()
      clearTimeout(this.#timer)
      this.#flush()
    }
  }

  show(stored: string): void {
    const echo = this.#sent.indexOf(stored)
    this.#sent.splice(0, echo + 1)
    const isOvertaken = echo >= 0 && this.#sent.length > 0 && document.activeElement === this.#box
    if (this.#isDirty || this.#isComposing || isOvertaken) return
    // A new editing session, so that history keeps our text as well as theirs.
    if (echo < 0) this.#editSession = newId()
    patchText(this.#box, stored.replaceAll('\r\n', '\n'))
  }

  #saveUnlessComposing(): void {
    this.#timer = undefined
    if (!this.#isComposing) this.#flush()
  }

  readonly #flush = coalesce(async () => {
    if (!this.#isDirty) return
    const text = this.#box.value
    this.#isDirty = false
    this.#isSaving = true
    this.#sent.push(text)
    try {
      await this.#save(text, this.#editSession)
      this.#report('')
    } catch (error) {
      this.#sent.pop()
      this.#isDirty = true
      this.#report(reasonFor(error))
    }
    this.#isSaving = false
  })
}
