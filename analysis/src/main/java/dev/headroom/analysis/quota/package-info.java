/** A Kueue site's quotas as a ledger takes them, for the causes of waiting and for the replay. */
package dev.headroom.analysis.quota;
