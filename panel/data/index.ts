// What views read and write through. The chat's small parts import single files, so that they load no more than they use.
export * from './api.ts'
export * from './language.ts'
export * from './lines.ts'
export * from './pulse.ts'
export * from './state.ts'
export * from './synced.ts'
export * from './use-load.ts'
