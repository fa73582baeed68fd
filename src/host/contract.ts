// Types only: this is all that panel and worker take from the host.
import type { apiRoutes } from './routes/app.ts'

export type Routes = ReturnType<typeof apiRoutes>
