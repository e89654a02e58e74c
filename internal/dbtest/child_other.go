//go:build !linux

package dbtest

import "syscall"

func childAttributes() *syscall.SysProcAttr { return nil }
