use fearless_simd::{Level, dispatch};
use oddsmith_shed::internals::{Bytes, Set, each_lane};

#[test]
fn every_member_of_a_set_is_found_in_its_place() {
    let every_set_of_two_bytes = 1..1 << 16;
    let some_of_three = (1 << 16..1 << 24).step_by(251);
    dispatch!(Level::new(), simd => for members in every_set_of_two_bytes.chain(some_of_three) {
        let list = Vec::from_iter(each_lane(members.into()));
        let (mut places, mut set) = (Bytes::all(simd, 0), Set::<_, 3>::none(simd));
        for lane in 0..list.len() {
            places[lane] = lane as u8;
            set.set_lane(lane, members);
        }
        let found = set.nth(places);
        assert!(list.iter().enumerate().all(|(n, &member)| usize::from(found[n]) == member));
        assert_eq!((usize::from(set.len()[0]), set.least().lane(0)), (list.len(), 1 << list[0]));
    });
}
