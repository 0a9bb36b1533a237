// A bouncing ball in React. Its fault: strict mode mounts it twice, and the first clean-up disposes of the only world.
import { StrictMode, useEffect, useState, type ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { connect } from 'shakedown-client'

const physics = { gravity: 9.81, bounce: 0.95 }

class World {
  height = 2
  private speed = 0
  private isDisposed = false

  step(dt: number): void {
    if (this.isDisposed) return
    this.speed -= physics.gravity * dt
    this.height += this.speed * dt
    if (this.height < 0 && this.speed < 0) this.speed *= -physics.bounce
  }

  dispose(): void {
    this.isDisposed = true
  }
}

const onlyWorld = new World()

function Ball(): ReactNode {
  const [height, setHeight] = useState(0)
  useEffect(() => {
    const world = onlyWorld // The fix: new World()
    const link = connect('bounce')
    link.tune(physics)
    const timer = setInterval(() => {
      world.step(1 / 60)
      link.frame({ height: world.height }, 1 / 60)
      setHeight(world.height)
    }, 1000 / 60)
    return () => {
      clearInterval(timer)
      link.close()
      world.dispose()
    }
  }, [])
  return (
    <div
      style={{
        position: 'fixed',
        left: '50%',
        bottom: 150 * height,
        padding: 20,
        borderRadius: 20,
        background: 'tomato',
      }}
    />
  )
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <Ball />
  </StrictMode>,
)
