package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const swarmScript = "mods/bench_swarm/mote.lua"

// A workshop is where the embedded files have been unpacked, and EnTT's prefix.
type workshop struct{ dir, entt string }

func (w workshop) path(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }

func (w workshop) luaJIT(motes []mote, dt float64) (simulation, error) {
	if _, err := exec.LookPath("luajit"); err != nil {
		return nil, fmt.Errorf("%w: luajit is not installed", errMissing)
	}
	return startProcess(motes, dt, "luajit", w.path("peers/luajit.lua"), w.path(swarmScript), w.path("peers/swarm.lua"))
}

func (w workshop) enTT(motes []mote, dt float64) (simulation, error) {
	flags := []string{"-std=c++20", "-O3", "-mavx2", "-DNDEBUG", "-I", filepath.Join(w.entt, "include")}
	probe := exec.Command("c++", append(flags, "-E", "-x", "c++", "-")...)
	probe.Stdin = strings.NewReader("#include <entt/config/version.h>\n")
	if probe.Run() != nil {
		return nil, fmt.Errorf("%w: it needs c++ with AVX2, and EnTT's headers (see -entt)", errMissing)
	}
	if out, err := exec.Command("c++", append(flags, "-o", w.path("entt"), w.path("peers/entt.cpp"))...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, out)
	}
	return startProcess(motes, dt, w.path("entt"))
}

// A process is a peer in another language, which times its own ticks. It reads
// numbers: the count of motes, dt and every mote, and then commands. For n > 0 it
// runs n ticks and writes the nanoseconds of each. For 0 it writes every mote.
type process struct {
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	count   int
}

func startProcess(motes []mote, dt float64, name string, args ...string) (simulation, error) {
	p := &process{command: exec.Command(name, args...), count: len(motes)}
	p.command.Stderr = os.Stderr
	in, inErr := p.command.StdinPipe()
	out, outErr := p.command.StdoutPipe()
	if err := errors.Join(inErr, outErr, p.command.Start()); err != nil {
		return nil, err
	}
	p.in, p.out = in, bufio.NewReader(out)
	text := fmt.Appendln(nil, len(motes), dt)
	for _, m := range motes {
		text = fmt.Appendln(text, m[0], m[1], m[2], m[3], m[4], m[5], m[6])
	}
	_, err := io.Copy(in, bytes.NewReader(text))
	return p, err
}

func (p *process) advance(ticks int) ([]time.Duration, error) {
	times := make([]time.Duration, ticks)
	_, err := fmt.Fprintln(p.in, ticks)
	for i := 0; i < ticks && err == nil; i++ {
		_, err = fmt.Fscan(p.out, &times[i])
	}
	return times, err
}

func (p *process) motes() ([]mote, error) {
	motes := make([]mote, p.count)
	_, err := fmt.Fprintln(p.in, 0)
	for i := 0; i < p.count && err == nil; i++ {
		m := &motes[i]
		_, err = fmt.Fscan(p.out, &m[0], &m[1], &m[2], &m[3], &m[4], &m[5], &m[6])
	}
	return motes, err
}

func (p *process) close() error { return errors.Join(p.in.Close(), p.command.Wait()) }
