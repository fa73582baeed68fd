import { newId } from '../../src/core/ids.ts'
import { reasonFor, t } from '../data/language.ts'
import { coalesce } from '../data/use-load.ts'
import { follow, spliceOf } from './splice.ts'
import { toast } from './toast.tsx'

const SAVE_AFTER = 150

export type Box = HTMLInputElement | HTMLTextAreaElement
export type Save = (text: string, editSession: string) => unknown

/** The caret and selection stay with their words. If those are gone, nothing is left selected for a key to replace. */
function patchText(box: Box, text: string): void {
  const { value: old, selectionStart: start, selectionEnd: end, selectionDirection } = box
  if (old === text) return
  if (document.activeElement !== box || start === null || end === null) {
    box.value = text
    return
  }
  const { from, to, put } = spliceOf(old, text)
  const at = follow(old, text, start, end)
  box.setRangeText(put, from, to, 'end')
  if (at !== undefined) box.setSelectionRange(at, at + end - start, selectionDirection ?? undefined)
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
  /** What the box held before the typing that is unsaved, and a change from elsewhere that came during it. */
  #base = ''
  #missed: string | undefined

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
    const isTyping = this.#isDirty || this.#isComposing
    this.#missed = isTyping && echo < 0 ? stored.replaceAll('\r\n', '\n') : undefined
    // A new editing session, so that history keeps our text as well as theirs.
    if (echo < 0) this.#editSession = newId()
    if (isTyping || isOvertaken) return
    patchText(this.#box, stored.replaceAll('\r\n', '\n'))
    this.#base = this.#box.value
  }

  /** Redoes our typing in their text, unless both changed the same words. */
  #catchUp(theirs: string): void {
    const { from, to, put } = spliceOf(this.#base, this.#box.value)
    const at = follow(this.#base, theirs, from, to)
    if (at !== undefined) patchText(this.#box, theirs.slice(0, at) + put + theirs.slice(at + to - from))
    else toast(t('别处也刚改了这里，留下的是你输入的。', 'This was just changed elsewhere too; your typing was kept.'))
  }

  #saveUnlessComposing(): void {
    this.#timer = undefined
    if (!this.#isComposing) this.#flush()
  }

  readonly #flush = coalesce(async () => {
    if (!this.#isDirty) return
    if (this.#missed !== undefined && this.#box.selectionStart !== null) this.#catchUp(this.#missed)
    this.#missed = undefined
    const text = this.#box.value
    const base = this.#base
    this.#base = text
    this.#isDirty = false
    this.#isSaving = true
    this.#sent.push(text)
    try {
      await this.#save(text, this.#editSession)
      this.#report('')
    } catch (error) {
      this.#sent.pop()
      this.#base = base
      this.#isDirty = true
      this.#report(reasonFor(error))
    }
    this.#isSaving = false
  })
}
