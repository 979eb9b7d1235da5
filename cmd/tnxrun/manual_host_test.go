package main

import (
	"bufio"
	"context"
	"io"
	"os/exec"
	"regexp"
	"time"
)

// host starts a page's host for a few ticks, and returns its address and a function that waits for its end.
func (r reader) host(args []string, shown string) (address string, wait func()) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Minute)
	r.Cleanup(cancel)
	command := exec.CommandContext(ctx, "tnxrun", append(args, "--listen=127.0.0.1:0", "--headless", "--ticks=20")...)
	command.Dir = r.dir
	pipe, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		r.Fatal(err)
	}
	log := bufio.NewReader(pipe)
	first, err := log.ReadBytes('\n')
	found := regexp.MustCompile(`listening on (\S+)`).FindSubmatch(first)
	if found == nil {
		r.Fatalf("tnxrun %s does not listen: %v\n%s", args, err, first)
	}
	return string(found[1]), func() {
		if r.Failed() {
			cancel()
		}
		rest, _ := io.ReadAll(log) // Wait reports any failure.
		r.compare(args, shown, append(first, rest...), command.Wait())
	}
}
