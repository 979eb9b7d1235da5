package main

import (
	"time"

	lua "github.com/yuin/gopher-lua"
)

// A gopherLoop is the swarm's own script on plain tables in stock gopher-lua.
type gopherLoop struct {
	ls    *lua.LState
	swarm lua.LValue
	count int
}

func (w workshop) gopher(motes []mote) (simulation, error) {
	g := &gopherLoop{ls: lua.NewState(), count: len(motes)}
	if err := g.ls.DoFile(w.path(swarmScript)); err != nil {
		return nil, err
	}
	g.ls.SetGlobal("rule", g.ls.Get(-1))
	if err := g.ls.DoFile(w.path("peers/swarm.lua")); err != nil {
		return nil, err
	}
	g.swarm = g.ls.Get(-1)
	for _, m := range motes {
		if err := g.call("add", 0, m[:]...); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *gopherLoop) call(name string, results int, numbers ...float64) error {
	args := make([]lua.LValue, len(numbers))
	for i, n := range numbers {
		args[i] = lua.LNumber(n)
	}
	return g.ls.CallByParam(lua.P{Fn: g.ls.GetField(g.swarm, name), NRet: results, Protect: true}, args...)
}

func (g *gopherLoop) advance(ticks int) ([]time.Duration, error) {
	return timed(ticks, func() error { return g.call("tick", 0, dt) })
}

func (g *gopherLoop) motes() ([]mote, error) {
	motes := make([]mote, g.count)
	for i := range motes {
		m := &motes[i]
		if err := g.call("get", len(m), float64(i+1)); err != nil {
			return nil, err
		}
		for j := range m {
			m[j] = float64(g.ls.ToNumber(j - len(m)))
		}
		g.ls.Pop(len(m))
	}
	return motes, nil
}

func (g *gopherLoop) close() error {
	g.ls.Close()
	return nil
}
