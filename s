[1m📚 Learning Plan | Rustonomicon · Day 2/25[0m

🎯 Today's Topic: Meet Safe and Unsafe · Data Representation in Rust
⏱ Estimated Time: 24 minutes

[35m▌ [0m[35mMade without a model: the text is the author's own.[0m

[1m🔁 First, from memory (the answers are at the end)[0m

[36m 1 [0mWhat is [36mSend[0m?
[36m 2 [0mWhat is [36mSync[0m?

[1m❓ Read to find out[0m

[1m • [0mHow do you go about working with Unsafe?
[1m • [0mWhat problem does “repr(Rust)” deal with, and how?

[2m------------------------------------------------------------------------------------------[0m

[4;35mI. Core Concepts[0m

[1;35mWorking with Unsafe[0m

Rust generally only gives us the tools to talk about Unsafe Rust in a scoped and binary
manner. Unfortunately, reality is significantly more complicated than that. For instance,
consider the following toy function:

[49m  [0m[94;49mfn[0m[90;49m [0m[92;49mindex[0m[49m(idx:[0m[90;49m [0m[96;49musize[0m[49m,[0m[90;49m [0m[49marr:[0m[90;49m [0m[94;49m&[0m[49m[[0m[96;49mu8[0m[49m])[0m[90;49m [0m[49m->[0m[90;49m [0m[96;49mOption[0m[49m<[0m[96;49mu8[0m[49m>[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m    [0m[94;49mif[0m[90;49m [0m[49midx[0m[90;49m [0m[49m<[0m[90;49m [0m[49marr.len()[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m        [0m[94;49munsafe[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m            [0m[96;49mSome[0m[49m(*arr.get_unchecked(idx))[0m
[49m  [0m[90;49m        [0m[49m}[0m
[49m  [0m[90;49m    [0m[49m}[0m[90;49m [0m[94;49melse[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m        [0m[96;49mNone[0m
[49m  [0m[90;49m    [0m[49m}[0m
[49m  [0m[49m}[0m

This function is safe and correct. We check that the index is in bounds, and if it is,
index into the array in an unchecked manner. We say that such a correct unsafely
implemented function is [3msound[0m, meaning that safe code cannot cause Undefined Behavior
through it (which, remember, is the single fundamental property of Safe Rust).

But even in such a trivial function, the scope of the unsafe block is questionable.
Consider changing the [36m<[0m to a [36m<=[0m:

[49m  [0m[94;49mfn[0m[90;49m [0m[92;49mindex[0m[49m(idx:[0m[90;49m [0m[96;49musize[0m[49m,[0m[90;49m [0m[49marr:[0m[90;49m [0m[94;49m&[0m[49m[[0m[96;49mu8[0m[49m])[0m[90;49m [0m[49m->[0m[90;49m [0m[96;49mOption[0m[49m<[0m[96;49mu8[0m[49m>[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m    [0m[94;49mif[0m[90;49m [0m[49midx[0m[90;49m [0m[49m<=[0m[90;49m [0m[49marr.len()[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m        [0m[94;49munsafe[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m            [0m[96;49mSome[0m[49m(*arr.get_unchecked(idx))[0m
[49m  [0m[90;49m        [0m[49m}[0m
[49m  [0m[90;49m    [0m[49m}[0m[90;49m [0m[94;49melse[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m        [0m[96;49mNone[0m
[49m  [0m[90;49m    [0m[49m}[0m
[49m  [0m[49m}[0m

This program is now [3munsound[0m, Safe Rust can cause Undefined Behavior, and yet [3mwe only[0m
[3mmodified safe code[0m. This is the fundamental problem of safety: it's non-local. The
soundness of our unsafe operations necessarily depends on the state established by
otherwise "safe" operations.

Safety is modular in the sense that opting into unsafety doesn't require you to consider
arbitrary other kinds of badness. For instance, doing an unchecked index into a slice
doesn't mean you suddenly need to worry about the slice being null or containing
uninitialized memory. Nothing fundamentally changes. However safety [3misn't[0m modular in the
sense that programs are inherently stateful and your unsafe operations may depend on
arbitrary other state.

This non-locality gets much worse when we incorporate actual persistent state. Consider a
simple implementation of [36mVec[0m:

[49m  [0m[94;49muse[0m[90;49m [0m[49mstd::ptr;[0m

[49m  [0m[2;49m// Note: This definition is naive. See the chapter on implementing Vec.[0m
[49m  [0m[94;49mpub[0m[90;49m [0m[94;49mstruct[0m[90;49m [0m[96;49mVec[0m[49m<T>[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m    [0m[49mptr:[0m[90;49m [0m[49m*[0m[94;49mmut[0m[90;49m [0m[49mT,[0m
[49m  [0m[90;49m    [0m[49mlen:[0m[90;49m [0m[96;49musize[0m[49m,[0m
[49m  [0m[90;49m    [0m[49mcap:[0m[90;49m [0m[96;49musize[0m[49m,[0m
[49m  [0m[49m}[0m

[49m  [0m[2;49m// Note this implementation does not correctly handle zero-sized types.[0m
[49m  [0m[2;49m// See the chapter on implementing Vec.[0m
[49m  [0m[94;49mimpl[0m[49m<T>[0m[90;49m [0m[96;49mVec[0m[49m<T>[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m    [0m[94;49mpub[0m[90;49m [0m[94;49mfn[0m[90;49m [0m[92;49mpush[0m[49m(&[0m[94;49mmut[0m[90;49m [0m[96;49mself[0m[49m,[0m[90;49m [0m[49melem:[0m[90;49m [0m[4;92;49mT[0m[49m)[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m        [0m[94;49mif[0m[90;49m [0m[96;49mself[0m[49m.len[0m[90;49m [0m[49m==[0m[90;49m [0m[96;49mself[0m[49m.cap[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m            [0m[2;49m// not important for this example[0m
[49m  [0m[90;49m            [0m[96;49mself[0m[49m.reallocate();[0m
[49m  [0m[90;49m        [0m[49m}[0m
[49m  [0m[90;49m        [0m[94;49munsafe[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m            [0m[49mptr::write([0m[96;49mself[0m[49m.ptr.add([0m[96;49mself[0m[49m.len),[0m[90;49m [0m[49melem);[0m
[49m  [0m[90;49m            [0m[96;49mself[0m[49m.len[0m[90;49m [0m[49m+=[0m[90;49m [0m[94;49m1[0m[49m;[0m
[49m  [0m[90;49m        [0m[49m}[0m
[49m  [0m[90;49m    [0m[49m}[0m
[49m  [0m[49m}[0m

This code is simple enough to reasonably audit and informally verify. Now consider adding
the following method:

[49m  [0m[94;49mfn[0m[90;49m [0m[92;49mmake_room[0m[49m(&[0m[94;49mmut[0m[90;49m [0m[96;49mself[0m[49m)[0m[90;49m [0m[49m{[0m
[49m  [0m[90;49m    [0m[2;49m// grow the capacity[0m
[49m  [0m[90;49m    [0m[96;49mself[0m[49m.cap[0m[90;49m [0m[49m+=[0m[90;49m [0m[94;49m1[0m[49m;[0m
[49m  [0m[49m}[0m

This code is 100% Safe Rust but it is also completely unsound. Changing the capacity
violates the invariants of Vec (that [36mcap[0m reflects the allocated space in the Vec). This is
not something the rest of Vec can guard against. It [3mhas[0m to trust the capacity field
because there's no way to verify it.

Because it relies on invariants of a struct field, this [36munsafe[0m code does more than pollute
a whole function: it pollutes a whole [3mmodule[0m. Generally, the only bullet-proof way to
limit the scope of unsafe code is at the module boundary with privacy.

However this works [3mperfectly[0m. The existence of [36mmake_room[0m is [3mnot[0m a problem for the
soundness of Vec because we didn't mark it as public. Only the module that defines this
function can call it. Also, [36mmake_room[0m directly accesses the private fields of Vec, so it
can only be written in the same module as Vec.

It is therefore possible for us to write a completely safe abstraction that relies on
complex invariants. This is [3mcritical[0m to the relationship between Safe Rust and Unsafe
Rust.

We have already seen that Unsafe code must trust [3msome[0m Safe code, but shouldn't trust
[3mgeneric[0m Safe code. Privacy is important to unsafe code for similar reasons: it prevents us
from having to trust all the safe code in the universe from messing with our trusted
state.

Safety lives!

→ Meet Safe and Unsafe › Working with Unsafe [1]

[1;35mData Representation in Rust[0m

Low-level programming cares a lot about data layout. It's a big deal. It also pervasively
influences the rest of the language, so we're going to start by digging into how data is
represented in Rust.

This chapter is ideally in agreement with, and rendered redundant by, the Type Layout
section of the Reference. When this book was first written, the re