package dbtest

import "syscall"

// childAttributes end the server when a test process is killed or times out.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
