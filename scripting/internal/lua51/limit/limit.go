// Package limit holds every bound that the sandbox puts on a script.
//
// All but the watchdog's are deterministic: a script that stays inside them on
// one machine stays inside them on all.
package limit

import "time"

// Bounds on source text, checked when it is loaded.
const (
	SourceBytes = 2 << 20
	Nesting     = 200  // blocks, brackets and right-associative operators
	Chain       = 1000 // operators or suffixes in a row, as in a+b+c or a.b.c
	Locals      = 200  // in scope at once in one function
	Registers   = 250  // locals and temporaries together
	Upvalues    = 60

	// SpareRegisters are for the engine's own temporaries.
	SpareRegisters = 5
	// ItemBatch is how many items of a constructor wait in registers before they are stored.
	ItemBatch = 50
)

// Bounds on a running script.
const (
	StringBytes  = 4 << 20
	Results      = 8000    // from one call of unpack or string.byte
	StackValues  = 1 << 17 // that the "..." of all running functions stand for
	MetaChain    = 100     // __index or __newindex tables followed in one access
	Captures     = 32
	PatternDepth = 200 // pending alternatives in one match
	ErrorLevel   = 200 // the deepest caller that error can blame
	TraceFrames  = 24

	// Each protected call, from pcall or from the host, has a call stack of its
	// own. Only the outermost few are deep, which bounds the Go stack under all.
	ProtectedCalls = 200
	DeepStacks     = 8
	DeepFrames     = 8000
	ShallowFrames  = 400
)

// The budget, in instructions. Work done in Go is priced so that no loop takes more
// than a few times as long to use up a budget as an empty one does.
const (
	DefaultBudget             = 100_000_000 // until the host sets one
	BytesPerInstruction       = 16          // of string work
	ErrorCost                 = 1500        // of an error that pcall catches
	NewKeyCost                = 10          // of a store that adds a key, other than a string or the next item
	StoreCost                 = 2           // of a write to state, which bounds its history
	ObjectCost                = 4           // of each table or function that joins state
	BytesPerStoredInstruction = 64          // of a string that goes into state
	NumeralCost               = 12          // of writing a number as text
	TranscendentalCost        = 8           // of ^, math.sin and the like
)

// The watchdog stops what the budget cannot price, such as comparing huge
// strings. It depends on the machine, so it is far beyond any sane script.
const (
	WatchInterval = 2048      // instructions between looks at the clock
	HeapInterval  = 4         // of those between looks at the heap, while they are quick
	HeapGrowth    = 200 << 20 // live bytes gained under one budget
	SpanGrowth    = 320 << 20 // live bytes gained in one span
	TotalHeap     = 1 << 30   // live bytes gained since the VM was made
	RunTime       = 1200 * time.Millisecond
	// RunTime counts only time beyond this much for each instruction.
	RunTimePerInstruction = time.Microsecond
	// InterpreterSlowdown multiplies that in the interpreter, where one instruction can stand for many traps.
	InterpreterSlowdown = 10
	// SpanTime bounds all the calls of one span together.
	SpanTime = 20 * time.Second
	// LongestPause is the most that one interval counts, so that suspending the
	// process does not end the script.
	LongestPause = 400 * time.Millisecond
)
