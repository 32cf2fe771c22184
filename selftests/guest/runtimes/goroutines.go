// SPDX-License-Identifier: GPL-2.0

// Runs a known chain of calls in the main goroutine and in a second one.
package main

import "runtime"

var sink int

//go:noinline
func touch() { sink++ }

// The call gives spin a frame, so that a walk by frame pointers misses no caller.
//
//go:noinline
func spin() {
	touch()
	for i := 0; i < 2000; i++ {
		sink += i
	}
}

// Yielding runs the scheduler, on the thread's own stack.
//
//go:noinline
func repeat() {
	for i := 0; i < 1500; i++ {
		spin()
		runtime.Gosched()
	}
}

func main() {
	done := make(chan bool)
	go func() {
		repeat()
		done <- true
	}()
	repeat()
	<-done
}
