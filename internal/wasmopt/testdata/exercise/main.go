// Exercise prints results that depend on every way in which Go enters a function
// in WebAssembly: goroutine switches inside loops, stack growth, recovery and collection.
// Others depend on the return addresses on the stack, and on each comparison and address that is simplified.
package main

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"reflect"
	"runtime"
	"sort"
	"strings"
	"sync"
)

func nestedLoopsThatBlock(numbers chan<- int) {
	for i := range 20 {
		for j := 0; j < i; j++ {
			if (i+j)%3 == 0 {
				continue
			}
			numbers <- i * j
			runtime.Gosched()
		}
	}
	close(numbers)
}

func deep(n int) int {
	var frame [40]int
	for i := range frame {
		frame[i] = n + i
	}
	if n == 0 {
		runtime.GC()
		return 0
	}
	return deep(n-1) + frame[n%40]
}

func recovers(list []int) (sum int) {
	for i := range 3 {
		defer func() {
			if recover() != nil {
				sum += 1000
			}
			sum += i
		}()
	}
	for i := 0; ; i++ {
		sum += list[i]
	}
}

func twoWaysIn(n int) (steps int) {
	if n%2 == 1 {
		goto odd
	}
even:
	n /= 2
	steps++
	if n%2 == 0 {
		goto even
	}
odd:
	if n > 1 {
		n = 3*n + 1
		goto even
	}
	return steps
}

type node struct {
	next  *node
	value int
}

// survivesPanics resumes after each kind of call that never returns.
func survivesPanics(list []int, n *node, zero int) (survived int) {
	for _, fail := range []func(){
		func() { survived += list[len(list)+zero] },
		func() { survived += len(list[:zero-1]) },
		func() { survived += n.next.value },
		func() { survived /= zero },
		func() { panic(deep(300)) },
		runtime.Goexit,
	} {
		done := make(chan bool)
		go func() {
			defer close(done)
			defer func() {
				runtime.Gosched()
				if survived++; recover() != nil {
					survived += 10
				}
			}()
			fail()
			survived = -1000
		}()
		<-done
	}
	return survived
}

// callers reads the return addresses of direct calls, closures and reflection.
func callers(depth int) (lines []int) {
	switch {
	case depth%3 == 1:
		return callers(depth - 1)
	case depth%3 == 2:
		return reflect.ValueOf(callers).Call([]reflect.Value{reflect.ValueOf(depth - 1)})[0].Interface().([]int)
	case depth > 0:
		return sync.OnceValue(func() []int { return callers(depth - 1) })()
	}
	runtime.GC()
	addresses := make([]uintptr, 100)
	frames := runtime.CallersFrames(addresses[:runtime.Callers(1, addresses)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if strings.HasPrefix(frame.Function, "main.") {
			lines = append(lines, frame.Line)
		}
	}
	return lines
}

// comparisons branches both ways on each one, at the ends of the signed and unsigned ranges.
func comparisons[N int64 | uint64](edges ...N) (hash uint32) {
	for _, a := range edges {
		for _, b := range edges {
			var taken []byte
			if a < b {
				taken = append(taken, '<')
			}
			if a <= b {
				taken = append(taken, 'l')
			}
			if a == b {
				taken = append(taken, '=')
			}
			if a != b {
				taken = append(taken, '!')
			}
			if a >= b {
				taken = append(taken, 'g')
			}
			if a > b {
				taken = append(taken, '>')
			}
			hash = crc32.Update(hash, crc32.IEEETable, append(taken, ';'))
		}
	}
	return hash
}

// copies moves and compares every short length, at every overlap and with a difference at every place.
func copies() (hash uint32) {
	for size := range 80 {
		for to := range 40 {
			b := make([]byte, 130)
			for i := range b {
				b[i] = byte(i)
			}
			copy(b[to:], b[20:20+size])
			hash = crc32.Update(hash, crc32.IEEETable, b)
		}
		for at := range size + 1 {
			a, b := make([]byte, size+1), make([]byte, size+1)
			b[at] = 0x80
			hash = crc32.Update(hash, crc32.IEEETable, fmt.Append(nil, bytes.Equal(a[:size], b[:size])))
		}
	}
	return hash
}

func main() {
	numbers := make(chan int)
	go nestedLoopsThatBlock(numbers)
	var list []int
	for n := range numbers {
		list = append(list, n)
	}
	sort.Ints(list)
	text, err := json.Marshal(map[string][]int{"list": list})
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = w.Write(bytes.Repeat(text, 50))
	fmt.Println(err, w.Close(), crc32.ChecksumIEEE(packed.Bytes()), deep(5000), recovers(list), twoWaysIn(27), twoWaysIn(40))
	fmt.Println(survivesPanics(list, &node{}, 0), callers(6), copies())
	fmt.Println(comparisons[int64](math.MinInt64, -65, -1, 0, 64, 1<<32, math.MaxInt64), comparisons[uint64](0, 1<<31, 1<<32, 1<<63, math.MaxUint64))
	fmt.Println(math.Sqrt(float64(len(list)))*-0.1, float32(len(list))*1.7)
}
