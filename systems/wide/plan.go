package wide

// A plan is what the emitter knows about a node.
type plan struct {
	// uses counts the consumers still to be emitted. Unreached nodes have none.
	uses int
	// guard is a mask outside which no consumer looks at the value, or nil.
	guard *node
	// done is set once the value is in register: a temp or a mask.
	done     bool
	register uint16
	// released is set once the node no longer counts as a consumer of its arguments.
	released bool
}

// analyse counts the uses of every node and finds its guard. Consumers have
// higher ids than what they consume, so one backward pass settles both.
func (e *emitter) analyse(b *Builder) {
	for _, effect := range b.effects {
		e.use(effect.when, nil)
		if effect.field != nil {
			e.use(effect.value, effect.when)
		}
	}
	for _, f := range b.fields {
		e.use(f.written.n, nil)
	}
	for id := len(b.nodes) - 1; id >= 0; id-- {
		n, p := b.nodes[id], &e.plans[id]
		if p.uses == 0 || n.uniform {
			continue
		}
		for i, arg := range n.args {
			switch {
			case arg == nil:
			case i == 1 && (n.enclosing() != nil || n.op == opSelect):
				e.use(arg, n.args[0])
			default:
				e.use(arg, p.guard)
			}
		}
	}
	for _, f := range b.fields {
		stored := b.shared[shape{op: opLoad, field: f, bits: 1}]
		f.sparse = f.stores == 1 && !f.rewritten() && (stored == nil || e.plans[stored.id].uses == 0)
	}
}

func (e *emitter) use(n, guard *node) {
	if guard != nil && guard.op == opTruth {
		guard = nil
	}
	p := &e.plans[n.id]
	if p.uses == 0 {
		p.guard = guard
	}
	p.uses++
	p.guard = p.guard.common(guard)
}

// release records that a consumer of n is finished with it, or never needed it.
func (e *emitter) release(n *node) {
	if n == nil || n.uniform {
		return
	}
	p := &e.plans[n.id]
	p.uses--
	if p.uses > 0 {
		return
	}
	e.releaseArguments(n)
	if p.done && !n.op.isMask() {
		e.freeTemps = append(e.freeTemps, p.register)
	}
}

func (e *emitter) releaseArguments(n *node) {
	if p := &e.plans[n.id]; !p.released && !n.uniform {
		p.released = true
		for _, arg := range n.args {
			e.release(arg)
		}
	}
}

// guardOf returns the tightest guard of n that has been computed already.
func (e *emitter) guardOf(n *node) *node {
	guard := e.plans[n.id].guard
	for guard != nil && !e.plans[guard.id].done {
		guard = guard.enclosing()
	}
	return guard
}

// inCells reports whether n is a load that can still be read from its block.
func (e *emitter) inCells(n *node) bool { return n.op == opLoad && !e.plans[n.id].done }

// ready reports whether n can be an operand without being computed first.
func (e *emitter) ready(n *node) bool {
	return n.uniform || e.plans[n.id].done || n.op == opLoad && n.field.format <= lastDirectFormat
}
