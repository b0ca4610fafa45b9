/** What the calls on entities share: their failures, and the callbacks that they take. */
@NullMarked
package dev.gatun.entity;

import org.jspecify.annotations.NullMarked;
