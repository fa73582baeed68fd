import { expose, type TransferHandler, transferHandlers } from 'comlink'
import { Api } from './api.ts'
import { explainHere } from './failures.ts'

const api = new Api()

// Only an error's message reaches the panel, so it is put into the user's language on the way out.
const thrown = transferHandlers.get('throw') as TransferHandler<{ value: unknown }, unknown>
transferHandlers.set('throw', {
  ...thrown,
  serialize: ({ value }: { value: unknown }) =>
    thrown.serialize({ value: new Error(explainHere(value, api.language)) }),
})

expose(api)
