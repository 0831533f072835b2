const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** Runs `work`, and then `cleanUp`, even if a signal or `process.exit` ends the process first. */
export async function withCleanUp(cleanUp: () => void, work: () => Promise<void>): Promise<void> {
  const finish = (): void => {
    cleanUp();
    process.off("exit", finish);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    finish();
    // With no listener left, the signal ends the process, and the shell sees why.
    process.kill(process.pid, signal);
  };
  process.on("exit", finish);
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    await work();
  } finally {
    finish();
  }
}
