//! Runs the user's programs, within bounds of time and output.

use std::{
    io::{self, Read},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use super::verdict::{End, Run, SIGNALLED};

/// How many bytes of each stream are kept, from its end.
const KEPT: usize = 64 << 10;
const POLL: Duration = Duration::from_millis(5);
/// How long to wait for a stream that some escaped process still holds open.
const LINGER: Duration = Duration::from_secs(2);

pub(super) fn shell(line: &str) -> Command {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let mut command = Command::new(shell);
    command.args([flag, line]);
    command
}

pub(super) fn run(command: &mut Command, timeout: Duration) -> Run {
    // Inside a git hook these would lead a step to the user's own index.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(cause) => {
            return Run { end: End::NotStarted, stdout: String::new(), stderr: cause.to_string() };
        }
    };
    let tails = [child.stdout.take().map(Tail::follow), child.stderr.take().map(Tail::follow)];
    let started = Instant::now();
    let end = loop {
        match child.try_wait() {
            Ok(Some(status)) => break End::Exited(code(status)),
            _ if started.elapsed() >= timeout => break End::TimedOut,
            _ => thread::sleep(POLL),
        }
    };
    kill(&mut child);
    let [stdout, stderr] = tails.map(|tail| tail.map(Tail::text).unwrap_or_default());
    Run { end, stdout, stderr }
}

fn code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return SIGNALLED + signal;
    }
    status.code().unwrap_or(SIGNALLED)
}

/// Ends the child, and on Unix whatever it started, which might write into the next round.
fn kill(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    _ = child.kill();
    _ = child.wait();
}

/// The end of a stream, which a thread drains so that the child never blocks on it.
struct Tail {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: mpsc::Receiver<()>,
}

impl Tail {
    fn follow(mut stream: impl Read + Send + 'static) -> Self {
        let bytes = Arc::default();
        let (close, closed) = mpsc::channel();
        let mut writer = TailWriter(Arc::clone(&bytes));
        _ = thread::Builder::new().spawn(move || {
            _ = io::copy(&mut stream, &mut writer);
            _ = close.send(());
        });
        Self { bytes, closed }
    }

    fn text(self) -> String {
        _ = self.closed.recv_timeout(LINGER);
        let Ok(bytes) = self.bytes.lock() else { return String::new() };
        // Half a line could hold half a credential, which redaction would not know.
        let start = match bytes.len().checked_sub(KEPT) {
            Some(over) => memchr::memchr(b'\n', &bytes[over..]).map_or(bytes.len(), |at| over + at),
            None => 0,
        };
        String::from_utf8_lossy(&bytes[start..]).into()
    }
}

struct TailWriter(Arc<Mutex<Vec<u8>>>);

impl io::Write for TailWriter {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        let mut bytes = self.0.lock().map_err(|_| io::ErrorKind::BrokenPipe)?;
        bytes.extend_from_slice(chunk);
        if bytes.len() > 2 * KEPT {
            let over = bytes.len() - KEPT;
            bytes.drain(..over);
        }
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
