import type { Race } from './race'
import { along } from './road'

const part = (id: string): HTMLElement => document.getElementById(id) as HTMLElement
const clockText = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(1).padStart(4, '0')}`

export class Hud {
  private shout = ''
  private shoutFor = 0

  announce(event: string): void {
    this.shout = { crate: 'Boost!', crash: 'Crash!' }[event] ?? ''
    this.shoutFor = 0.9
  }

  show(race: Race, isPlaying: boolean, dt: number): void {
    const { player, rival, road } = race
    const lead = Math.round(player.distance - rival.distance)
    const isTooFast = player.speed > 1.15 * along(race.plan, player.distance + 0.6 * player.speed)
    const warning = isTooFast && player.phase === 'racing' ? 'Brake!' : player.height > 0.3 ? 'Air!' : ''
    this.shoutFor -= dt
    part('shout').textContent = !isPlaying ? '' : this.shoutFor > 0 ? this.shout : warning
    part('speed').textContent = (player.speed * 3.6).toFixed(0)
    part('time').textContent = clockText(race.time)
    part('gap').textContent = `${Math.abs(lead)} m ${lead < 0 ? 'behind' : 'ahead'}`
    part('crates').textContent = '■'.repeat(race.cratesHeld).padEnd(race.tuning.crates.thrust.length, '□')
    for (const [id, { distance }] of [
      ['you', player],
      ['rival', rival],
    ] as const)
      part(id).style.left = `${Math.min(100, (100 * distance) / road.length)}%`
    part('card').hidden = isPlaying && race.lost === undefined
    if (isPlaying && race.lost !== undefined)
      part('verdict').textContent = `${race.lost ? 'Beaten' : 'You win'}, in ${clockText(race.time)}`
  }
}
