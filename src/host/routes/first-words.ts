import { Hono } from 'hono'
import type { FirstWords } from '../turns/first-words.ts'

export const firstWordRoutes = ({ firstWords }: { firstWords: FirstWords }) =>
  new Hono()
    .post('arrival', (c) => {
      firstWords.arrive()
      return c.json({})
    })
    .post('notices', async (c) => c.json(await firstWords.takeNotices()))
