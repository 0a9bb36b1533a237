import type { Live } from 'shakedown-client'
import type { tuning } from './tuning'

/** The exported tree, with numbers where it has this export's own. */
export type Tuning = Live<typeof tuning>
