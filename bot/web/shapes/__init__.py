"""Views as the JSON that `static/types.d.ts` describes, worded in the language being spoken."""
