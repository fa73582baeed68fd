import { Base, type HostOptions } from './base.ts'
import type { DshPort } from './dsh-port.ts'
import { releaseMemory } from './jobs/release-memory.ts'
import { Backlog } from './learning/backlog.ts'
import { Capture } from './learning/capture.ts'
import { Nightly } from './learning/nightly.ts'
import { OldConversations } from './learning/old-conversations.ts'
import { Reflector } from './learning/reflector.ts'
import { Meaning } from './meaning/meaning.ts'
import { Masking } from './privacy/masking.ts'
import { UnkeptWords } from './privacy/unkept.ts'
import { Backups } from './transfer/backups.ts'
import { Chats } from './transfer/chats.ts'
import { History } from './transfer/history.ts'
import { Importer } from './transfer/importer.ts'
import { Conversations } from './turns/conversations.ts'
import { Decisions } from './turns/decisions.ts'
import { FirstWords } from './turns/first-words.ts'
import { Forks } from './turns/forks.ts'
import { NoteLog } from './turns/note-log.ts'
import { Stories } from './turns/stories.ts'
import { Turns } from './turns/turns.ts'
import { Vault } from './vault/vault.ts'

/** It only composes the features, each after those that it needs. */
export class Host extends Base {
  readonly noteLog = new NoteLog(this)
  readonly decisions = new Decisions(this)
  readonly conversations = new Conversations(this)
  readonly stories = new Stories(this)
  readonly forks = new Forks(this)
  readonly unkeptWords = new UnkeptWords(this)
  readonly masking = new Masking(this)
  readonly backlog = new Backlog(this)
  readonly nightly = new Nightly(this)
  readonly capture = new Capture(this)
  readonly meaning = new Meaning(this)
  readonly turns = new Turns(this)
  readonly firstWords = new FirstWords(this)
  readonly old = new OldConversations(this)
  readonly reflector = new Reflector(this)
  readonly vault = new Vault(this)
  readonly backups = new Backups(this)
  readonly history = new History(this)
  readonly chats = new Chats(this)
  readonly importer = new Importer(this)

  constructor(options: HostOptions, dsh: DshPort) {
    super(options, dsh)
    this.store.onChange((changed) => this.backlog.dropErased(changed))
    for (const job of [this.capture, this.nightly, this.firstWords, this.old, this.reflector, releaseMemory])
      this.jobs.add(job)
  }

  async close(): Promise<void> {
    await Promise.all([this.jobs.stop(), this.meaning.close(), this.importer.close()])
    await this.db.writable()
    this.db.connection.close()
  }
}
