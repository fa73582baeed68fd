import type { Shelves } from '../core/memory/shelves.ts'
import type { Problems } from '../core/refusal.ts'
import type { DshPort } from './dsh-port.ts'
import type { Jobs } from './jobs/jobs.ts'
import type { Erasure } from './privacy/erasure.ts'
import type { Cards } from './store/cards.ts'
import type { Database } from './store/database.ts'
import type { Preferences } from './store/preferences.ts'
import type { Store } from './store/store.ts'
import type { CardFolders } from './vault/card-folders.ts'

/** The parts that the features stand on. */
interface Base {
  /** The data folder. */
  dir: string
  dsh: DshPort
  problems: Problems
  db: Database
  store: Store
  preferences: Preferences
  shelves: Shelves
  folders: CardFolders
  cards: Cards
  jobs: Jobs
  erasure: Erasure
}

/** How a feature names the few of them that it is handed. */
export type Uses<Name extends keyof Base> = Pick<Base, Name>
