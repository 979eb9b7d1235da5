package main

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/systems/geom"
)

const bodiesPrefix = "bodies/"

// A bodyScene is one of bench_bodies, with a measure of how far from right it ends.
type bodyScene struct {
	steps   int
	measure string
	fault   func(start []rigidBody, end []geom.Vec) float64
}

var bodyScenes = map[string]bodyScene{
	"pyramid": {1800, "furthest from its place", furthestMoved},
	"spheres": {300, "deepest overlap", deepestOverlap},
}

// bulletSettings are substeps and iterations, from its defaults upwards.
var bulletSettings = [][2]int{{1, 10}, {1, 20}, {2, 10}, {2, 20}, {4, 10}, {4, 20}}

type rigidBody struct {
	at, half geom.Vec
	// mass is 0 for a static one.
	mass  float64
	shape uint32
}

// bodiesSuite runs each scene in tnx, and then in Bullet with more and more effort until that does as well, or
// takes twice as long. Each run is a process, whose CPU time counts.
func bodiesSuite(w workshop) suite {
	return suite{[]string{bodiesPrefix + "pyramid", bodiesPrefix + "spheres"}, func(names []string) (string, error) {
		t := newTable("Case", "Engine", "ms a step", "Error at the end", "tnx is times as fast")
		missing := w.buildBullet()
		if missing != nil && !errors.Is(missing, errMissing) {
			return "", missing
		}
		for _, name := range names {
			if err := w.raceBodies(t, name, missing); err != nil {
				return t.String(), fmt.Errorf("%s: %w", name, err)
			}
		}
		return t.String(), nil
	}}
}

func (w workshop) buildBullet() error {
	flags := []string{"-std=c++17", "-O3", "-DNDEBUG", "-I/usr/include/bullet"}
	probe := exec.Command("c++", append(flags, "-E", "-x", "c++", "-")...)
	probe.Stdin = strings.NewReader("#include <LinearMath/btScalar.h>\n")
	if probe.Run() != nil {
		return fmt.Errorf("%w: it needs c++ and libbullet-dev", errMissing)
	}
	flags = append(flags, "-o", w.path("bullet"), w.path("peers/bullet.cpp"), "-lBulletDynamics", "-lBulletCollision", "-lLinearMath")
	if out, err := exec.Command("c++", flags...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}

func (w workshop) raceBodies(t *table, name string, missing error) error {
	scene := bodyScenes[strings.TrimPrefix(name, bodiesPrefix)]
	start, err := w.runBodies(name, 0)
	if err != nil {
		return err
	}
	run := func(command *exec.Cmd) (step time.Duration, fault float64, err error) {
		var end []geom.Vec
		if err := decodeOutput(command, &end); err != nil {
			return 0, 0, err
		}
		return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()) / time.Duration(scene.steps), scene.fault(start, end), nil
	}
	child, err := w.child(name)
	if err != nil {
		return err
	}
	ours, ourFault, err := run(child)
	if err != nil {
		return err
	}
	t.add(name, "tnx", milliseconds(ours), figure(ourFault)+", "+scene.measure, "")
	if missing != nil {
		t.add(name, "Bullet", missing.Error(), "", "")
		return nil
	}
	var input []byte
	for _, b := range start {
		input = fmt.Appendln(input, b.at.X, b.at.Y, b.at.Z, b.half.X, b.half.Y, b.half.Z, b.mass, b.shape)
	}
	for _, effort := range bulletSettings {
		command := exec.Command(w.path("bullet"), strconv.Itoa(scene.steps), strconv.Itoa(effort[0]), strconv.Itoa(effort[1]))
		command.Stdin = bytes.NewReader(input)
		theirs, fault, err := run(command)
		if err != nil {
			return err
		}
		t.add(name, fmt.Sprintf("Bullet, %d × %d iterations", effort[0], effort[1]), milliseconds(theirs), figure(fault), figure(float64(theirs)/float64(ours)))
		if fault <= ourFault || theirs > 2*ours {
			break
		}
	}
	return nil
}

// playBodies runs a case's scene in tnx, and returns where the bodies end.
func (w workshop) playBodies(name string) (end []geom.Vec, err error) {
	bodies, err := w.runBodies(name, bodyScenes[strings.TrimPrefix(name, bodiesPrefix)].steps)
	for _, b := range bodies {
		end = append(end, b.at)
	}
	return end, err
}

func (w workshop) runBodies(name string, steps int) (bodies []rigidBody, err error) {
	game, err := w.world("bench_bodies", "bench_bodies.scene="+strings.TrimPrefix(name, bodiesPrefix))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, game.Close()) }()
	type jolt struct {
		Shape, Motion                                              uint32
		ShapeHalfExtentX, ShapeHalfExtentY, ShapeHalfExtentZ, Mass float64
	}
	jolts, err := framework.BindComponent[jolt](game.App, "JoltBody")
	if err != nil {
		return nil, err
	}
	if _, err := game.advance(steps); err != nil {
		return nil, err
	}
	for e, j := range jolts.All() {
		at := game.Position(game.Definition(e.Type()))
		if j.Motion != 0 {
			j.Mass = 0
		}
		bodies = append(bodies, rigidBody{
			geom.Vec{X: e.Get(at[0]), Y: e.Get(at[1]), Z: e.Get(at[2])}, geom.Vec{X: j.ShapeHalfExtentX, Y: j.ShapeHalfExtentY, Z: j.ShapeHalfExtentZ}, j.Mass, j.Shape,
		})
	}
	return bodies, nil
}

func furthestMoved(start []rigidBody, end []geom.Vec) (most float64) {
	for i, b := range start {
		most = max(most, end[i].Sub(b.at).Len())
	}
	return most
}

// deepestOverlap takes the bodies that can move for spheres of diameter 1, on a floor at 0.
func deepestOverlap(start []rigidBody, end []geom.Vec) (most float64) {
	spheres := end[slices.IndexFunc(start, func(b rigidBody) bool { return b.mass > 0 }):]
	for i, p := range spheres {
		most = max(most, 0.5-p.Y)
		for _, q := range spheres[:i] {
			if apart := p.Sub(q); apart.Dot(apart) < 1 {
				most = max(most, 1-apart.Len())
			}
		}
	}
	return most
}
